/** GGUF stores weights in blocks of 32, each a 16-bit scale and then 32 small integers. */
export const BLOCK = 32;

interface Format {
  /** Its number in a GGUF tensor description, and in the file's metadata. */
  tensorType: number;
  fileType: number;
  blockBytes: number;
  writeBlock(weights: Float32Array, from: number, out: Buffer, at: number): void;
}

export const FORMATS = {
  Q8_0: {
    tensorType: 8,
    fileType: 7,
    blockBytes: 2 + BLOCK,
    writeBlock(weights, from, out, at) {
      const scale = Math.abs(largest(weights, from)) / 127;
      const inverse = scale && 1 / scale;
      out.writeUInt16LE(float16(scale), at);
      for (let i = 0; i < BLOCK; i++) out[at + 2 + i] = Math.round((weights[from + i] as number) * inverse);
    },
  },
  Q4_0: {
    tensorType: 2,
    fileType: 2,
    blockBytes: 2 + BLOCK / 2,
    writeBlock(weights, from, out, at) {
      const scale = largest(weights, from) / -8;
      const inverse = scale && 1 / scale;
      const nibble = (i: number): number => Math.min(15, Math.floor((weights[from + i] as number) * inverse + 8.5));
      out.writeUInt16LE(float16(scale), at);
      for (let i = 0; i < BLOCK / 2; i++) out[at + 2 + i] = nibble(i) | (nibble(i + BLOCK / 2) << 4);
    },
  },
} satisfies Record<string, Format>;

export type Quantisation = keyof typeof FORMATS;

export function quantise(weights: Float32Array, quantisation: Quantisation): Buffer {
  const { blockBytes, writeBlock } = FORMATS[quantisation];
  const out = Buffer.alloc((weights.length / BLOCK) * blockBytes);
  for (let from = 0, at = 0; from < weights.length; from += BLOCK, at += blockBytes) writeBlock(weights, from, out, at);
  return out;
}

/** The block's weight that lies furthest from zero, with its sign. */
function largest(weights: Float32Array, from: number): number {
  let found = 0;
  for (let i = from; i < from + BLOCK; i++) {
    const weight = weights[i] as number;
    if (Math.abs(weight) > Math.abs(found)) found = weight;
  }
  return found;
}

/** The bits of the nearest half-precision float. Node 20 has no Float16Array. */
export function float16(value: number): number {
  const size = Math.abs(value);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  // The mantissa's leading 1 lands in the exponent field, which also makes subnormals and carries come out right.
  return (value < 0 ? 0x8000 : 0) | (((exponent + 14) << 10) + Math.round(size * 2 ** (10 - exponent)));
}
