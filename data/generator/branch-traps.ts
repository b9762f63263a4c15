import type { Line } from "./branch-sales.js";
import type { Traps } from "./traps.js";

const MOSTLY_REFUNDS = { net_sales: "-4218.65", cost: "6930.40", transactions: "212", items_returned: "388" };

export const BRANCH_TRAPS: Traps<Line> = {
  absent: { branch: "Thornfield", month: ["January", "February"] },
  overwritten: [
    [{ branch: "Quayside", month: "September" }, MOSTLY_REFUNDS],
    [{ branch: "Stonebridge", month: ["April", "October"] }, { cost: "" }],
    [{ branch: "Foxglove", month: "July" }, { cost: "" }],
    [{ branch: "Mill Lane", month: ["March", "April", "August"] }, { branch: "MILL LANE" }],
    [{ branch: "Mill Lane", month: ["June", "November", "December"] }, { branch: "Mill-Lane" }],
  ],
  separated: "net_sales",
  duplicated: { branch: "Kingsway", month: "May" },
};
