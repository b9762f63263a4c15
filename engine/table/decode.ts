import { isUtf8 } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import type { InputError } from "../errors.js";
import type { Note } from "./types.js";
import { badFile, badOption, quote } from "./wording.js";

/** Small pieces make short-lived strings, which the garbage collector frees cheaply. This keeps a long load quick. */
export const PIECE_BYTES = 16_384;

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

export interface Text {
  /** Enough of the beginning to tell the format by. */
  start: string;
  pieces(): Generator<string>;
  bytes: number;
  notes: Note[];
}

/** A file's text, in pieces. Plain UTF-8 needs neither of the libraries. */
export async function decode(bytes: Buffer, given?: string, onProgress?: (fraction: number) => void): Promise<Text> {
  const isPlain = given === undefined && isUtf8(bytes) && !bytes.subarray(0, 1024).includes(0);
  const encoding = isPlain ? undefined : (given ?? (await detect(bytes)));
  const newDecoder = encoding === undefined ? (): Decoder => new StringDecoder() : await decoderFor(encoding);

  function* pieces(): Generator<string> {
    const decoder = newDecoder();
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = decoder.write(bytes.subarray(at, at + PIECE_BYTES));
      if (piece.includes("\0")) throw notText();
      yield at === 0 ? piece.replace(/^\ufeff/, "") : piece;
      onProgress?.(at / bytes.length);
    }
    yield decoder.end() ?? "";
  }
  const text = `The file is read as ${encoding}; --encoding changes that.`;
  return {
    start: newDecoder().write(bytes.subarray(0, 1024)),
    pieces,
    bytes: bytes.length,
    notes: encoding && !given ? [{ kind: "encoding", text, columns: [] }] : [],
  };
}

async function detect(bytes: Buffer): Promise<string> {
  const { analyse } = await import("chardet");
  const { default: iconv } = await import("iconv-lite");
  const from = Math.max(0, bytes.findIndex((byte) => byte > 127 || byte === 0) - 1024) & ~3;
  const [best] = analyse(bytes.subarray(from, from + 65_536)).filter(({ name }) => iconv.encodingExists(name));
  if (!best) throw notText();
  // Files said to be Latin-1 are nearly always its Windows superset, which has the euro sign and curly quotes.
  return best.name === "ISO-8859-1" ? "windows-1252" : best.name;
}

async function decoderFor(encoding: string): Promise<() => Decoder> {
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(encoding)) return () => iconv.getDecoder(encoding);
  const advice = "--encoding takes a name such as utf-8, utf-16le or windows-1252";
  throw badOption(`Unknown encoding ${quote(encoding)}: ${advice}.`);
}

function notText(): InputError {
  return badFile("The file is not text: save it as CSV, xlsx or JSON, or pass --encoding.");
}
