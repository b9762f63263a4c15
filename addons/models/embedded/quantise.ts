/** GGUF's Q8_0 stores weights in blocks of 32: a half-precision scale, then a signed byte for each. */
export const Q8_0 = { tensorType: 8, fileType: 7, blockWeights: 32, blockBytes: 34 };

export function quantise(weights: Float32Array): Buffer {
  const { blockWeights, blockBytes } = Q8_0;
  const out = Buffer.alloc((weights.length / blockWeights) * blockBytes);
  for (let from = 0, at = 0; from < weights.length; from += blockWeights, at += blockBytes) {
    let largest = 0;
    for (let i = 0; i < blockWeights; i++) largest = Math.max(largest, Math.abs(weights[from + i] as number));
    const scale = largest / 127;
    const inverse = scale && 1 / scale;
    out.writeUInt16LE(float16(scale), at);
    for (let i = 0; i < blockWeights; i++) out[at + 2 + i] = Math.round((weights[from + i] as number) * inverse);
  }
  return out;
}

/** The bits of the nearest half-precision float. Node 20 has no Float16Array. */
export function float16(value: number): number {
  const size = Math.abs(value);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  // The mantissa's leading 1 lands in the exponent field, which also makes subnormals and carries come out right.
  return (value < 0 ? 0x8000 : 0) | (((exponent + 14) << 10) + Math.round(size * 2 ** (10 - exponent)));
}
