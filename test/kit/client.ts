import { request } from 'undici';

/** A caller of one server. It sends only the headers that it is given, unlike `fetch`. */
export function clientOf(url, credentials = {}) {
  /** The whole response: `{ status, headers, text, body }`. */
  async function post(params, { headers = {}, signal = undefined } = {}) {
    const response = await request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...credentials, ...headers },
      body: JSON.stringify(params),
      signal,
    });
    const text = await response.body.text();
    const isJson = String(response.headers['content-type']).includes('json');
    return {
      status: response.statusCode,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  }

  /** Only the GraphQL result: `{ data, errors, extensions }`. */
  async function query(query, variables = undefined, options = {}) {
    return (await post({ query, variables }, options)).body;
  }

  return { url, credentials, post, query };
}

export function codesOf(result) {
  return (result.errors ?? []).map((error) => error.extensions.code);
}
