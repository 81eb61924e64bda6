// A script in the fragment of a link: #move=NAME&script=TEXT, where the text is gzipped and then in base64url.

const LONGEST_SCRIPT = 64 * 1024; // bytes
const TOO_LONG = `a link carries a script of up to ${LONGEST_SCRIPT / 1024} KiB`;
const DAMAGED = "it is damaged, or was cut short on its way";

/** @typedef {{ name: string, script: string }} Shared */

/** Throws. @param {Shared} shared */
export async function fragmentOf({ name, script }) {
  const text = new Blob([script]);
  if (text.size > LONGEST_SCRIPT) throw new Error(TOO_LONG);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), byte => String.fromCharCode(byte)).join(""));
  return `#move=${name}&script=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Gives up at the limit, so that a short link cannot fill the memory. @param {string} base64url */
async function unpacked(base64url) {
  const bytes = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), letter =>
    letter.charCodeAt(0),
  );
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces = [];
  for (let size = 0; size <= LONGEST_SCRIPT; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces).text();
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
}

/**
 * Throws for a bad one.
 * @param {string} fragment
 * @returns {Promise<Shared | undefined>} nothing, if it is no link to a script
 */
export async function readFragment(fragment) {
  if (fragment.length > 2 * LONGEST_SCRIPT) throw new Error(TOO_LONG);
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("script") && !fields.has("move")) return undefined;
  const script = await unpacked(fields.get("script") ?? "").catch(() => Promise.reject(new Error(DAMAGED)));
  if (script === undefined) throw new Error(TOO_LONG);
  return { name: fields.get("move") ?? "", script: script.replace(/\r\n?/g, "\n") };
}
