import type { FileHandle } from "node:fs/promises";

export interface Tensor {
  name: string;
  shape: number[];
  read(): Promise<Float32Array>;
}

interface TensorEntry {
  shape: number[];
  data_offsets: [number, number];
}

/** Lists the bfloat16 tensors of a safetensors file: a length, a JSON index of that length, then the numbers. */
export async function listTensors(file: FileHandle): Promise<Tensor[]> {
  const readAt = async (position: number, size: number): Promise<Buffer> =>
    (await file.read(Buffer.alloc(size), 0, size, position)).buffer;
  const indexSize = Number((await readAt(0, 8)).readBigUInt64LE());
  const index: Record<string, TensorEntry> = JSON.parse((await readAt(8, indexSize)).toString());

  return Object.entries(index)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { shape, data_offsets }]) => {
      const [start, end] = data_offsets;
      return { name, shape, read: async () => widen(await readAt(8 + indexSize + start, end - start)) };
    });
}

/** A bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = (halves[i] as number) << 16;
  return new Float32Array(words.buffer);
}
