import { splitCsv } from "../csv.js";
import { pick, seededRandom, sortedDates } from "../random.js";

export const ORDER_COLUMNS = [
  "order_id",
  "order_date",
  "product",
  "category",
  "country",
  "channel",
  "quantity",
  "amount",
] as const;

const PRODUCTS = {
  "Desk Lamp": { category: "Lighting", price: 34.5 },
  "Floor Lamp": { category: "Lighting", price: 79 },
  Bookshelf: { category: "Furniture", price: 119 },
  "Side Table": { category: "Furniture", price: 64.9 },
  Stool: { category: "Furniture", price: 42 },
  Kettle: { category: "Kitchen", price: 38.75 },
  "Frying Pan": { category: "Kitchen", price: 27.4 },
  Teapot: { category: "Kitchen", price: 18.2 },
  Blanket: { category: "Textiles", price: 45.6 },
  Cushion: { category: "Textiles", price: 14.95 },
};

/** A year of an invented homeware seller: one line for each order. */
export function orders(): Record<(typeof ORDER_COLUMNS)[number], string>[] {
  const between = seededRandom(20_250_314);
  return sortedDates(between, 420, "2025-01-01", "2026-01-01").map((date, index) => {
    const product = pick(between, {
      "Desk Lamp": 6,
      "Floor Lamp": 2,
      Bookshelf: 2,
      "Side Table": 3,
      Stool: 3,
      Kettle: 8,
      "Frying Pan": 4,
      Teapot: 4,
      Blanket: 5,
      Cushion: 10,
    });
    const quantity = pick(between, { 1: 8, 2: 5, 3: 3, 4: 2, 6: 1 });
    const percentPaid = pick(between, { 100: 6, 90: 3, 75: 1 });
    return {
      order_id: String(10_001 + index),
      order_date: date,
      product,
      category: PRODUCTS[product].category,
      country: pick(between, { Germany: 8, France: 6, Spain: 4, Italy: 3, Poland: 2, Ireland: 2 }),
      channel: pick(between, { Online: 6, Store: 3, Phone: 1 }),
      quantity,
      amount: ((PRODUCTS[product].price * Number(quantity) * Number(percentPaid)) / 100).toFixed(2),
    };
  });
}

export interface Order {
  /** The year and month of the order's date, as in "2025-03". */
  month: string;
  product: string;
  category: string;
  country: string;
  channel: string;
  quantity: number;
  amount: number;
}

export function readOrders(csv: string): Order[] {
  return splitCsv(csv).map(({ cells }) => {
    const [, date = "", product = "", category = "", country = "", channel = "", quantity, amount] = cells;
    return {
      month: date.slice(0, 7),
      product,
      category,
      country,
      channel,
      quantity: Number(quantity),
      amount: Number(amount),
    };
  });
}
