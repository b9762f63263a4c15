import fc from "fast-check";
import { expect, test } from "vitest";
import { numbersIn } from "../../engine/table/index.js";

test.each([
  ["Sales were 21,908.33.", [21908.33]],
  ["1.2 million, 45k, $3M and €2bn", [1_200_000, 45_000, 3_000_000, 2e9]],
  ["5m of rope, 3kg and 4 months", [5, 3, 4]],
  ["−5, -$6.50, $-7 and minus 8", [-5, -6.5, -7, -8]],
  ["(1,050.00)", [-1050]],
  ["The balance was ($1,050.00).", [-1050]],
  ["Harbour (1,050.00) led in March (12) by a little (4.25%)", [1050, 12, 4.25]],
  ["10-20, 5%-8%, $3-$4, 2023–2024 and 1 - 2", [10, 20, 5, 8, 3, 4, 2023, 2024, 1, 2]],
  ["COVID-19 and the top-3", [19, 3]],
  ["on 2024-03-05", [2024, 3, 5]],
  ["- 12 rows\n-3 degrees", [12, -3]],
  ["**-4,218.65**", [-4218.65]],
  ["Q3 and B12 of amount_2, the 3rd", [3]],
  ["months 3,4,5 and 6, 7", [3, 4, 5, 6, 7]],
  ["1.234,56 or 96,75 or 12,34,567 or 21 908.33 or 21\u202f908", [1234.56, 96.75, 1234567, 21908.33, 21908]],
  ["in 2 100-seat halls", [2, 100]],
  [".5, 1.5e3 and ١٢٥", [0.5, 1500, 125]],
  ["nothing.", []],
])("%s", (sentence, expected) => {
  expect(numbersIn(sentence).map(({ value }) => value)).toEqual(expected);
});

test("positions, decimals shown and percentages", () => {
  expect(numbersIn("Up 12.50% to -$1.2 million")).toEqual([
    { value: 12.5, text: "12.50%", start: 3, end: 9, decimals: 2, percent: true },
    { value: -1_200_000, text: "-$1.2 million", start: 13, end: 26, decimals: -5, percent: false },
  ]);
});

test("any amounts in a sentence come back whole", () => {
  const { format } = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
  const property = fc.property(fc.array(fc.integer().map((cents) => cents / 100)), (amounts) => {
    const found = numbersIn(`They were ${amounts.map(format).join(", ")}.`);
    expect(found.map(({ value, text }) => [value, text])).toEqual(amounts.map((amount) => [amount, format(amount)]));
  });
  fc.assert(property, { seed: 7 });
});
