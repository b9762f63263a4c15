import { expect, test } from "vitest";
import { findColumn } from "../../engine/table/index.js";
import { load } from "./files.js";

const distinct = async (header, rows) => findColumn(await load([header, ...rows.split("; ")]), "x").distinct;

test.each([
  ["unique logins", "x,paid", "jo_reed,3; jo.reed,4; joreed,5; Jo_Reed,6; sam,7", 5],
  ["logins that repeat", "x,paid", "jo_reed,3; jo.reed,4; jo_reed,5; jo.reed,6; sam,7", 3],
  ["names with and without a space", "x,kg", "Oakhill,3; Oak Hill,4; Oakhill,5; Ely,6; Ely,7", 3],
  ["names in different states", "x,state,kg", "La Salle,IL,1; La-Salle,QC,2; La Salle,IL,3; Ely,NV,4; Ely,NV,5", 3],
  ["symbols", "id,x", "1,NO; 2,No; 3,NO; 4,No; 5,Fe", 3],
  ["symbols in lower case", "id,x", "1,Mg; 2,mg; 3,Mg; 4,mg; 5,Fe", 3],
  ["genotypes, however rare", "x,kg", `${"AA,3; Aa,4; ".repeat(10)}aa,5`, 3],
  ["genotypes of two genes", "id,x", "1,AaBb; 2,aabb; 3,AABB; 4,Aabb; 5,AaBb; 6,aabb", 4],
  ["words listed side by side", "book,x,uses", "A,Polish,3; A,polish,8; A,tin,4; B,Polish,5; B,polish,9; B,tin,1", 3],
])("%s stay apart", async (_, header, rows, expected) => {
  expect(await distinct(header, rows)).toBe(expected);
});

test.each([
  ["capitals and hyphens", "x,kg", "Oak Hill,3; OAK HILL,4; Oak-Hill,5; Oak Hill,6; Ely,7", 2],
  ["a missing space, in the same state", "x,state", "Oak Hill,WV; Oakhill,WV; Ely,NV; Ely,NV", 2],
  ["spellings with different remarks", "x,remark", "Rye,late; RYE,lost; Rye,; Ely,; Ely,", 2],
  ["a rare slip", "x,kg", `${"Oak Hill,3; ".repeat(10)}OakHill,4`, 1],
  ["full stops in initials", "id,x", "1,USA; 2,U.S.A.; 3,USA; 4,Peru", 2],
  ["answers", "id,x", "1,No; 2,NO; 3,Yes; 4,Yes; 5,yes", 2],
  ["a code in lower case", "id,x", "1,NY; 2,ny; 3,NY; 4,TX", 2],
  [
    "the spellings of two systems",
    "year,month,x,kg",
    "2023,Jan,Ely,1; 2023,Feb,Ely,2; 2023,Jan,Rye,3; 2023,Feb,Rye,4; 2024,Jan,ELY,5; 2024,Feb,ELY,6; 2024,Jan,RYE,7; 2024,Feb,RYE,8",
    2,
  ],
])("%s are merged", async (_, header, rows, expected) => {
  expect(await distinct(header, rows)).toBe(expected);
});
