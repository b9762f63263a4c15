import { tableFromRecords } from "../../engine/table/index.js";

const COLUMNS = ["shop", "area", "month", "net_sales", "cost", "orders"];
const ROWS = [
  ["Old Town", "North", "January", "1,000.50", "600", "10"],
  ["OLD TOWN", "North", "February", "2,000.25", "", "20"],
  ["Old Town", "North", "March", "3,000.00", "900", "30"],
  ["Harbour", "North", "January", "4,000.00", "2500", "40"],
  ["Harbour", "North", "February", "5,000.00", "2600", "50"],
  ["Harbour", "North", "March", "6,000.00", "2700", "60"],
  ["Town", "South", "January", "700.00", "300", "7"],
  ["Town", "South", "February", "800.00", "400", "8"],
  ["Town", "South", "March", "900.00", "500", "9"],
  ["Town", "South", "March", "900.00", "500", "9"],
];

export function shops(options = {}) {
  return tableFromRecords(
    ROWS.map((row) => Object.fromEntries(COLUMNS.map((name, i) => [name, row[i]]))),
    options,
  );
}
