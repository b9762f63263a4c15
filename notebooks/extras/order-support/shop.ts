/** An invented shop: its orders and its policies. */

export interface Order {
  id: string;
  item: string;
  dollars: number;
  status: "packing" | "shipped" | "delivered";
  /** Days, not a date: the example gives the same results whenever it is run. */
  daysSinceDelivery?: number;
  finalSale?: boolean;
}

export interface Policy {
  title: string;
  text: string;
}

export const RETURN_DAYS = 30;

export const ORDERS: Order[] = [
  { id: "A-1001", item: "desk lamp", dollars: 39, status: "delivered", daysSinceDelivery: 5 },
  { id: "A-1002", item: "rain jacket", dollars: 120, status: "shipped" },
  { id: "A-1003", item: "kettle", dollars: 45, status: "delivered", daysSinceDelivery: 52 },
  { id: "A-1004", item: "headphones", dollars: 89, status: "delivered", daysSinceDelivery: 12 },
  { id: "A-1005", item: "wool socks", dollars: 9, status: "delivered", daysSinceDelivery: 3, finalSale: true },
  { id: "A-1006", item: "bookshelf", dollars: 150, status: "packing" },
];

export const POLICIES: Policy[] = [
  {
    title: "returns",
    text: `You can return an item within ${RETURN_DAYS} days of delivery. Final-sale items cannot be sent back.`,
  },
  { title: "refunds", text: "A refund takes 5 working days to reach your card once we have the item." },
  { title: "shipping", text: "Shipping costs $5, and is free above $50. A parcel takes 2 to 4 days to arrive." },
  { title: "warranty", text: "Electrical items have a 2-year warranty. We repair or replace one that breaks." },
  { title: "cancelling", text: "You can cancel an order free of charge until it ships." },
];
