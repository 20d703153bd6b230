import type { VendorAdapter } from '../adapter.ts';
import { toAuthorization } from './authorization.ts';
import { probeOrkeia } from './probe.ts';
import { API_KEY } from './sign-in.ts';
import { orkeiaTools } from './sources.ts';
import { ORKEIA_TOOL } from './tool.ts';

export const orkeia: VendorAdapter = {
  kind: ORKEIA_TOOL,
  defaultUrl: 'https://gateway.orkeia.ai',
  keyPattern: API_KEY,
  credentialHeader: ({ header }) => header,
  signIn(offered, { header, forwardToNexor }) {
    const value = offered.get(header);
    if (value) {
      // With one proxy in front of both vendors, the scheme is that proxy's choice.
      const authorization = toAuthorization(value) ?? (forwardToNexor ? value : undefined);
      if (authorization) return { authorization };
      return `The ${header} header is not a token or an API key, and may be a reverse proxy's own credential (Basic, Digest, Negotiate, NTLM), so Orkeia was sent nothing. Set ORKEIA_CREDENTIAL_HEADER to send Orkeia's token in another header, or NEXOR_FORWARD_AUTHORIZATION=true if one proxy fronts both vendors.`;
    }
    const reason = offered.getRejectionReason(header);
    if (reason)
      return `The ${header} header holds ${reason}, so Orkeia was sent nothing. Put your Orkeia token or API key (sk_…) there.`;
    return `No Orkeia credential was sent. Put your token or API key (sk_…) in the ${header} header.`;
  },
  scope: () => ({ lists: [orkeiaTools], indexes: [] }),
  variable: { name: 'ORKEIA_TOKEN', holds: 'an Orkeia token, or an API key (sk_…)' },
  probe: probeOrkeia,
};
