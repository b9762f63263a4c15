import { expect, test } from "vitest";
import { float16, quantise } from "../../addons/models/embedded/quantise.js";

test.each([
  [0, 0x0000],
  [1, 0x3c00],
  [-2, 0xc000],
  [1 / 3, 0x3555],
  [65504, 0x7bff],
  [2 ** -14, 0x0400],
  [2 ** -24, 0x0001],
  [1.9999, 0x4000],
])("%d in half precision", (value, bits) => {
  expect(float16(value)).toBe(bits);
});

test("Q8_0 scales a block so that its largest weight is 127", () => {
  const block = quantise(Float32Array.from({ length: 32 }, (_, i) => (i === 0 ? -254 : 2 * i)));
  expect(block.readUInt16LE(0)).toBe(float16(2));
  expect([...new Int8Array(block.subarray(2))]).toEqual(Array.from({ length: 32 }, (_, i) => i || -127));
});
