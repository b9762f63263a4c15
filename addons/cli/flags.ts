import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ColumnType, LoadOptions } from "../../engine/table/types.js";
import type { Agent, Price } from "../../lib/types.js";
import { addRowFlags, type RowFlags } from "./reading-flags.js";

export interface OutputFlags {
  json?: boolean;
}

export interface TableFlags
  extends OutputFlags,
    RowFlags,
    Pick<LoadOptions, "sheet" | "locale" | "headerRow" | "encoding" | "dropDuplicates"> {
  type?: LoadOptions["types"];
}

export interface EngineFlags {
  /** `FILE` or `FILE#SHEET`, by table name. */
  table?: Record<string, string>;
  engine?: "duckdb";
  clean?: boolean;
  memoryLimit?: number;
}

export interface ModelFlags extends OutputFlags {
  model?: string;
  baseUrl?: string;
  minConfidence?: number;
  instructions?: string;
  maxSteps?: number;
  deadline?: number;
  maxTokens?: number;
  maxCost?: number;
  price?: Price;
}

const LONGEST_INSTRUCTIONS = 20_000;
const COLUMN_TYPES: ColumnType[] = ["number", "text", "date", "boolean"];

export function addTableFlags(command: Command): Command {
  command
    .optionsGroup("Reading the file:")
    .option("--drop-duplicates", "leave out rows that repeat an earlier row")
    .option("--sheet <name>", "the sheet of a workbook, by name or number")
    .option("--header-row <n>", "the row that holds the headers; 0 for none", wholeFrom(0))
    .option("--locale <tag>", "settles decimal marks and day order, such as en-US or de")
    .option("--encoding <name>", "such as utf-8 or windows-1252")
    .option("--type <column=type>", `a column's type: ${COLUMN_TYPES.join(", ")} (repeatable)`, addType);
  return addRowFlags(command);
}

/** With `--engine duckdb`, a larger CSV file is not cleaned. Our reader takes about a second for this much. */
export const CLEAN_UP_TO_MB = 20;

export function addEngineFlags(command: Command): Command {
  const engine = `run every query on DuckDB, which reads a CSV file over ${CLEAN_UP_TO_MB} MB directly, with no cleaning`;
  return command
    .optionsGroup("Joins, Parquet and large files:")
    .option("--table <name=file>", "a table beside data; FILE#SHEET picks a sheet (repeatable)", addTable)
    .addOption(new Option("--engine <name>", engine).choices(["duckdb"]))
    .option("--clean", "with --engine duckdb, clean a large file too")
    .option("--memory-limit <megabytes>", "for DuckDB (default: half of this machine's memory)", wholeFrom(1));
}

export function csvFlag(): Option {
  return new Option("--csv", "print the result's rows as CSV; notes go to stderr").conflicts("json");
}

export function addModelFlags(command: Command): Command {
  return command
    .optionsGroup("The model:")
    .option(
      "--model <name>",
      "embedded (the default, unless GROQ_API_KEY is set), embedded:base, a .gguf file, hf:OWNER/REPO, groq:NAME, openai:NAME, ollama:NAME",
    )
    .option("--base-url <url>", "any OpenAI-compatible server; its key, if any, in PLAINLOOP_API_KEY")
    .option("--instructions <text>", "your own instructions or data dictionary, or a file that holds them", textOrFile)
    .option("--min-confidence <share>", "an embedded model declines below this, from 0 (never) to 1", share)
    .optionsGroup("Limits for one question:")
    .option("--max-steps <n>", "model calls with tools (default: 8)", wholeFrom(1))
    .option("--deadline <seconds>", "(default: 45, or 600 for the embedded model or your own agent)", positive)
    .option("--max-tokens <n>", "input and output tokens together", wholeFrom(1))
    .option("--max-cost <dollars>", "needs a known price", positive)
    .option("--price <input,output>", "dollars per million tokens, such as 0.15,0.60", price);
}

/** An agent with the instructions and limits that the flags ask for. */
export function withFlags<Given extends Agent>(agent: Given, flags: ModelFlags): Given {
  const { instructions = "", minConfidence, maxSteps, deadline, maxTokens, maxCost, price } = flags;
  const limits = { maxSteps, deadlineMs: deadline && deadline * 1000, maxTokens, maxCost };
  return { ...agent, instructions, minConfidence, limits, price };
}

export function wholeFrom(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
    return Number(text);
  };
}

export function share(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) > 1)
    throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.8.");
  return Number(text);
}

function textOrFile(text: string): string {
  const isFile = existsSync(text) && statSync(text).isFile();
  if (!isFile && /^\S+\.[a-z]{2,5}$/i.test(text)) throw new InvalidArgumentError("There is no such file.");
  if ((isFile ? statSync(text).size : text.length) > LONGEST_INSTRUCTIONS)
    throw new InvalidArgumentError(`Give at most ${LONGEST_INSTRUCTIONS} characters.`);
  if (isFile && !isUtf8(readFileSync(text))) throw new InvalidArgumentError("Save the file as UTF-8 text.");
  return isFile ? readFileSync(text, "utf8").trim() : text;
}

function positive(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError("Give a number above 0.");
  return Number(text);
}

function price(text: string): Price {
  const [, input, output] = text.match(/^(\d*\.?\d+), ?(\d*\.?\d+)$/) ?? [];
  if (!input) throw new InvalidArgumentError("Give two numbers, such as 0.15,0.60.");
  return { input: Number(input), output: Number(output) };
}

function addTable(text: string, earlier: EngineFlags["table"] = {}): EngineFlags["table"] {
  const [, name, file] = text.match(/^([^=]+)=(.+)$/s) ?? [];
  if (!name || !file) throw new InvalidArgumentError("Give NAME=FILE, such as customers=customers.csv.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError("Give each table its own name.");
  return { ...earlier, [name]: file };
}

function addType(text: string, earlier: LoadOptions["types"]): LoadOptions["types"] {
  const [, column, name] = text.match(/^(.+)=(\w+)$/s) ?? [];
  const type = COLUMN_TYPES.find((known) => known === name?.toLowerCase());
  if (!column || !type)
    throw new InvalidArgumentError(`Give COLUMN=TYPE, where TYPE is one of ${COLUMN_TYPES.join(", ")}.`);
  return { ...earlier, [column]: type };
}
