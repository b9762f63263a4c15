import { expect, test } from "vitest";
import { float16, quantise } from "../../lib/models/embedded/quantise.js";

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
  const block = quantise(
    Float32Array.from({ length: 32 }, (_, i) => (i === 0 ? -254 : 2 * i)),
    "Q8_0",
  );
  expect(block.readUInt16LE(0)).toBe(float16(2));
  expect([...new Int8Array(block.subarray(2))]).toEqual(Array.from({ length: 32 }, (_, i) => i || -127));
});

test("Q4_0 packs weight i with weight i + 16, around a zero of 8", () => {
  const weights = new Float32Array(32);
  Object.assign(weights, { 0: -8, 16: 7, 1: 1 });
  const block = quantise(weights, "Q4_0");
  expect(block.readUInt16LE(0)).toBe(float16(1));
  expect([...block.subarray(2, 5)]).toEqual([0xf0, 0x89, 0x88]);
});
