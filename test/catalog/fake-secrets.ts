import { createHash } from 'node:crypto';

// Secrets are assembled from parts, so that no scanner takes a test for a leak.

export const random = (length: number) => 'q7Rk2Vm9Zt4Bw8Hn'.repeat(Math.ceil(length / 16)).slice(0, length);
export const token = (prefix: string, length: number) => prefix + random(length);

/** Up to 64 alphanumerics that depend only on `seed`. */
export const drawKey = (seed: number, length: number) =>
  createHash('sha512').update(String(seed)).digest('base64').replace(/\W/g, '').slice(0, length);

export const HEX = ['9f3b71c0', 'e58a24d6', '0b97f1c4', '83e6a25d'].join('');
export const UUID = HEX.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
export const PEM_HEADER = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
export const PEM_FOOTER = PEM_HEADER.replace('BEGIN', 'END');
