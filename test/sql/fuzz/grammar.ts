import { quoteValue } from "../../../engine/sql/index.js";
import type { Random } from "./random.js";
import { DAYS, NAMES, TAGS, TIMES } from "./tables.js";

/**
 * Each `{rule}` is replaced by one of that rule's forms; past a depth, by one of its first `;`-separated part.
 * `ordinary` keeps to what Arquero runs, and seeks out the places where JavaScript and DuckDB would differ.
 */
const RULES: Record<string, string> = {
  digit: "0 | 1 | 2 | 3 | 5",
  positive: "1 | 2 | 3",
  signed: "{digit} | -1 | -2 | -7",
  op: "= | <> | < | <= | > | >= | != | =",
  not: " | NOT",
  direction: " | ASC | DESC | DESC | NULLS FIRST | DESC NULLS FIRST | DESC NULLS LAST",
  unit: "'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour'",
  part: "year | quarter | month | week | day | dow | isodow | doy | hour | minute | second | isoyear | decade | epoch",
  format: "'%Y' | '%Y-%m' | '%d/%m/%y' | '%B %-d' | '%a %b %j' | '%A %w %u' | '%G-%V' | '%W' | '%H:%M:%S' | '%%%-m'",
  pattern:
    "'r%' | '%e%' | '%e_' | '_e%d%r' | '%' | 'red' | '%!_%' ESCAPE '!' | '%!%%' ESCAPE '!' | 'x_y' | '%r%r%' | ''",
  nameLiteral: NAMES.filter((name) => !name.includes("|"))
    .map(quoteValue)
    .join(" | "),
  tagLiteral: TAGS.map(quoteValue).join(" | "),
  day: DAYS.map(quoteValue).join(" | "),
  moment: DAYS.flatMap((day) => TIMES.map((time) => `'${day} ${time}'`)).join(" | "),

  integer: `k | n | id | N | "k" | {signed} ;
    ({integer} + {integer}) | ({integer} - {integer}) | {integer} * {integer} | ({integer} % {integer}) | -({integer})
    | abs({integer}) | sign({number}) | length({text}) | instr({text}, 'r') | position('e' IN {text})
    | CAST({number} AS INTEGER) | CAST({condition} AS INTEGER) | coalesce({integer}, {integer}) | nullif({integer}, {integer})
    | extract({part} FROM {time})::BIGINT | year({time}) | month({time}) | dayofweek({time}) | week({time})
    | date_diff({unit}, {time}, {time}) | ({date} - {date}) | TRY_CAST({text} AS INTEGER)`,
  number: `price | price | {integer} | 2.5 | 10.05 | -0.1 ;
    {number} + {number} | {number} - {number} | ({number} * {integer}) | price * 1.1 | (price % 0.25) | round({number})
    | round({number}, 1) | round({number}, -1) | floor({number}) | ceil({number}) | trunc({number}) | abs({number})
    | CAST({number} AS DECIMAL(18, 1)) | greatest({number}, {number}) | least({number}, {number}, {number})
    | coalesce({number}, {number}) | ifnull({number}, 0) | if({condition}, {number}, {number})
    | CASE WHEN {condition} THEN {number} WHEN {condition} THEN {number} END
    | CASE {integer} WHEN {digit} THEN {number} ELSE {number} END`,
  inexact: `({number}) / ({number}) | sqrt(abs({number})) | ln(abs({number}) + 1) | log(abs({number}) + 1) | exp(k)
    | power({number}, 2) | k ^ 2 | 100.0 * {integer} / 7 | log2(id) | cbrt({number}) | pi() * {integer}`,
  text: `name | tag | tag | {tagLiteral} | {nameLiteral} ;
    upper({text}) | lower({text}) | ({text} || {text}) | ({text} || ({integer})) | concat({text}, '-', {text})
    | concat_ws(',', {text}, {text}) | substr({text}, {signed}) | substr({text}, {signed}, {signed})
    | substring({text} FROM {positive} FOR {digit}) | left({text}, {signed}) | right({text}, {signed}) | trim({text}, 'rd')
    | ltrim({text}, 're') | rtrim({text}, 'er') | trim(' ' || {text}) | replace({text}, 'e', 'EE') | reverse({text})
    | lpad({text}, {digit}, 'xy') | rpad({text}, 9, '.') | repeat({text}, {signed}) | split_part({text}, 'e', {signed})
    | strftime({time}, {format}) | strftime({format}, {time}) | monthname({time}) | dayname({time}) | CAST(d AS VARCHAR)
    | CAST({integer} AS TEXT) | coalesce({text}, {text}) | nullif({text}, {tagLiteral})
    | CASE WHEN {condition} THEN {text} ELSE {text} END`,
  date: `d | d | DATE {day} ;
    CAST({time} AS DATE) | ({date} + {signed}) | ({date} - k) | last_day({time}) | coalesce({date}, {date})
    | greatest({date}, {date}) | make_date(2024, k + 1, id % 28 + 1)`,
  time: `ts | {date} | TIMESTAMP {moment} ;
    date_trunc({unit}, {time}) | ({time} + INTERVAL {positive} MONTH) | ({time} - INTERVAL '{positive} days')
    | ({time} - INTERVAL '1' YEAR) | ({time} + INTERVAL '{digit} hours') | CAST({date} AS TIMESTAMP)`,
  value: "{number} | {integer} | {text} | {time} | ({condition})",
  condition: `ok | k {op} {digit} | price > 10.05 | tag = {tagLiteral} | name <> {nameLiteral} | n < 5 ;
    {number} {op} {number} | {text} {op} {text} | {time} {op} {time} | d {op} {day} | ts {op} {day} | ts {op} {moment}
    | ts BETWEEN {day} AND {day} | {number} {not} BETWEEN {number} AND {number} | {integer} {not} IN ({signed}, {integer}, {signed})
    | k {not} IN (1, NULL) | tag {not} IN ({tagLiteral}, {tagLiteral}) | tag {not} LIKE {pattern} | (name || '') LIKE {pattern}
    | {text} {not} ILIKE {pattern} | ({value}) IS {not} NULL | ({condition}) IS {not} TRUE | ({condition}) IS {not} FALSE
    | ({integer} IS {not} DISTINCT FROM {integer}) | {condition} AND {condition} | {condition} OR {condition}
    | ({condition} OR {condition}) AND {condition} | NOT ({condition}) | ok = 1 | ok <> 'true' | n {op} '{digit}'
    | contains({text}, 'e') | starts_with({text}, 're') | ends_with({text}, 'd')`,

  filter: " | | | FILTER (WHERE {condition})",
  exactAggregate: `count(*) {filter} | count({value}) {filter} | count(DISTINCT {value}) | sum({number}) {filter} | sum(price)
    | sum(DISTINCT {integer}) | min({number}) {filter} | max({number}) {filter} | sum(CAST(ok AS INTEGER))`,
  sample: "CAST({number} AS DOUBLE) | price::DOUBLE | n::DOUBLE",
  fraction: "0 | 0.25 | 0.5 | 0.75 | 0.9 | 1",
  aggregate: `{exactAggregate} | {exactAggregate} | {exactAggregate} - {exactAggregate} | {exactAggregate} / {exactAggregate}
    | avg({number}) {filter} | avg(DISTINCT {integer}) | median({sample}) {filter} | quantile_cont({sample}, {fraction})
    | percentile_cont({fraction}) WITHIN GROUP (ORDER BY {sample}) | percentile_disc({fraction}) WITHIN GROUP (ORDER BY {integer})
    | quantile_disc({text}, {fraction}) | min({text}) | max({time}) | sum(ok) | stddev({sample}) | stddev_pop({sample})
    | variance({sample}) | var_pop({sample}) | corr({sample}, {sample}) | covar_samp(price, n) | covar_pop(price, n)
    | regr_slope(price, n) | skewness({integer}) | kurtosis({integer}) | mode({value}) | bool_and({condition})
    | bool_or({condition}) | count_if({condition}) | arg_max({text}, id) | min_by({number}, id) | product(k)
    | string_agg({text}, '; ' ORDER BY {number} {direction}, id) | string_agg(DISTINCT tag, ',' ORDER BY tag)`,

  partition: " | PARTITION BY k | PARTITION BY tag, ok | PARTITION BY {value}",
  tiedOrder: "ORDER BY {key} {direction} | ORDER BY k {direction}, price {direction}",
  totalOrder: "ORDER BY id | {tiedOrder}, id",
  frame: `| ROWS UNBOUNDED PRECEDING | ROWS BETWEEN {digit} PRECEDING AND CURRENT ROW | ROWS BETWEEN {digit} PRECEDING AND {digit} FOLLOWING
    | ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING | ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING | ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING
    | ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING | ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING`,
  range: " | | RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING | RANGE BETWEEN CURRENT ROW AND CURRENT ROW",
  ranking: "rank() | dense_rank() | percent_rank() | cume_dist()",
  running:
    "sum({number}) {filter} | count(*) | count({value}) | avg({number}) | min({number}) | max({text}) | median({sample}) | count(DISTINCT tag)",
  positional:
    "row_number() | ntile({positive}) | lag({value}) | lead({number}, {digit}) | lag({integer}, {positive}, 0)",
  framed: "{running} | first_value({value}) | last_value({value}) | nth_value({value}, {positive})",
  window: `{ranking} OVER ({partition} {tiedOrder}) | {running} OVER ({partition}) | {running} OVER ({partition} {tiedOrder} {range})
    | {positional} OVER ({partition} {totalOrder}) | {framed} OVER ({partition} {totalOrder} {frame})`,

  key: "k | tag | name | d | ok | ts | price | n % 3 | lower(name) | year(d) | (price > 20) | date_trunc('month', ts) | coalesce(tag, 'none')",
  where: " | WHERE {condition} | WHERE {condition} | WHERE {nested}",
  having: " | | HAVING {exactAggregate} {op} {signed} | HAVING count(*) > 1",
  limit: " | LIMIT {digit} | LIMIT {positive} OFFSET {digit} | OFFSET {positive}",
  link: "k = data.k | tag = data.tag | price > data.price | d <= data.d AND k = data.k | id = data.id + 1",
  nested: `{number} {op} (SELECT {exactAggregate} FROM data {where}) | {integer} {not} IN (SELECT {integer} FROM data {where})
    | tag {not} IN (SELECT tag FROM data GROUP BY tag {having}) | {not} EXISTS (SELECT 1 FROM data b WHERE ({link}) AND ({condition}))
    | price {op} (SELECT {exactAggregate} FROM data b WHERE {link}) | n {op} ALL (SELECT {integer} FROM data {where})
    | {integer} {op} ANY (SELECT k FROM data b WHERE {link}) | d IN (SELECT ts FROM data)
    | EXISTS (SELECT * FROM data b WHERE n > (SELECT min(n) FROM data c WHERE c.k = data.k AND c.id <> b.id))`,
  setOperation: "UNION | UNION ALL | INTERSECT | EXCEPT | INTERSECT ALL | EXCEPT ALL",

  amount: `price | price | n | k | rowid | ok | 0 | 0.1 | 1.005 | 2000000000 | 1234567.891 | NULL ;
    ({amount} + {amount}) | ({amount} - {amount}) | ({amount} * {amount}) | ({amount} / {amount}) | (price % 0.25) | (n % k)
    | (n // k) | round({amount}, {signed}) | round({amount}) | trunc({amount}, 1) | floor({amount}) | ceil({amount})
    | abs({amount}) | sqrt({amount}) | -({amount}) | CAST({amount} AS REAL) | CAST(price AS INTEGER) | length({words})
    | CAST({amount} AS DECIMAL(18, 1)) | TRY_CAST({words} AS DOUBLE) | CAST({words} AS NUMERIC) | ({instant} - {instant})
    | extract({part} FROM {instant}) | date_diff('day', {instant}, {instant}) | julianday({instant})
    | coalesce({amount}, {amount}) | nullif({amount}, {amount}) | CASE WHEN {test} THEN {amount} ELSE {amount} END`,
  words: `name | tag | {nameLiteral} | 'OLD-TOWN' | ' 12.50 ' | 'Straße' ;
    upper({words}) | lower({words}) | trim({words}) | ({words} || {words}) | CAST(price * n AS TEXT) | ({instant} || '')
    | substr({instant}, {positive}, 7) | substr({words}, {positive}) | replace({words}, 'e', '') | (ok || '')
    | strftime({instant}, {format}) | to_char({instant}, 'YYYY "Q"Q') | dayname({instant}) | coalesce({words}, n)
    | CASE WHEN {test} THEN {words} ELSE {instant} END`,
  instant: `d | ts | ts | DATE {day} | TIMESTAMP {moment} ;
    date({instant}) | datetime({instant}) | date_trunc('month', {instant}) | date_trunc('week', {instant})
    | date({instant}, 'start of year') | coalesce({instant}, {instant}) | CAST(CAST({instant} AS TEXT) AS DATE)`,
  test: `ok | k {op} {digit} | price > 10.05 | tag = 'RED' | name <> 'old town' | d = '2024-01' | n = '' ;
    {amount} {op} {amount} | {words} {op} {words} | {instant} {op} {instant} | ts {op} {day} | ts BETWEEN {day} AND {day}
    | {amount} {not} IN (1, {amount}) | {words} {not} LIKE {pattern} | name LIKE 'h%' | {words} ILIKE '%É%' | ts LIKE '% 09%'
    | ({cell}) IS {not} NULL | ({test} AND {test}) | ({test} OR {test}) | NOT ({test}) | strftime(d, '%Y') = 2024`,
  cell: "{amount} | {amount} | {words} | {instant} | ({test})",
  figure: `count(*) | count({cell}) | count(DISTINCT {cell}) | sum({amount}) | avg({amount}) | median({amount}) | min({cell})
    | max({cell}) | stddev(price) | sum({amount}) FILTER (WHERE {test}) | count(*) FILTER (WHERE {test})
    | 100.0 * sum(price) / sum(n) | round(avg(price), 2) | max(price) - min(price)`,
  selection: " | WHERE {test}",
  ordinary: `SELECT {cell}, {cell} FROM data {selection}
    | SELECT * FROM data {selection} ORDER BY {cell} {direction} {limit}
    | SELECT DISTINCT {cell}, k FROM data {selection}
    | SELECT DISTINCT tag FROM data ORDER BY {cell} {direction} {limit}
    | SELECT {figure}, {figure} FROM data {selection}
    | SELECT {cell} AS g, {figure} FROM data {selection} GROUP BY g {having}
    | SELECT {key}, {key}, {figure} FROM data {selection} GROUP BY 1, 2 ORDER BY 3 {direction}
    | SELECT tag, name, count(*) FROM data {selection} GROUP BY tag
    | SELECT tag FROM data GROUP BY tag ORDER BY {exactAggregate} {direction} {limit}`,

  query: `SELECT {value}, {inexact} FROM data {where} ORDER BY id
    | SELECT * FROM data {where} ORDER BY {key} {direction}, id {limit}
    | SELECT id, {value} AS v FROM data {where} ORDER BY v {direction}, 1 DESC {limit}
    | SELECT id, ({nested}) FROM data ORDER BY id
    | SELECT DISTINCT {value}, {key} FROM data {where}
    | SELECT DISTINCT ON (k) k, {value} FROM data ORDER BY k, {key} {direction}, id
    | SELECT {aggregate}, {aggregate} FROM data {where}
    | SELECT {key} AS g, {aggregate}, {aggregate} FROM data {where} GROUP BY g {having}
    | SELECT {key}, {key}, {aggregate} FROM data {where} GROUP BY 1, 2 {having}
    | SELECT upper(TAG), n % 3 + 1, {aggregate} FROM data GROUP BY upper(tag), n % 3
    | SELECT {key} AS g, {exactAggregate} AS a FROM data {where} GROUP BY 1 HAVING a IS NOT NULL ORDER BY a {direction}, g {limit}
    | SELECT tag FROM data GROUP BY tag ORDER BY {exactAggregate} {direction}, tag {limit}
    | SELECT id, {window}, {window} FROM data {where} ORDER BY id
    | SELECT id, sum(price) OVER w, rank() OVER w FROM data WINDOW w AS ({partition} {tiedOrder})
    | SELECT tag, sum(price) / sum(sum(price)) OVER (), rank() OVER (ORDER BY {exactAggregate} {direction}) FROM data {where} GROUP BY tag
    | SELECT id, (SELECT {exactAggregate} FROM data b WHERE {link}) FROM data {where}
    | SELECT k, count(*), (SELECT max(price) FROM data b WHERE b.k = data.k) FROM data GROUP BY k
    | SELECT avg(a), max(a), count(g) FROM (SELECT {key} AS g, {exactAggregate} AS a FROM data {where} GROUP BY g) t
    | SELECT id, r FROM (SELECT *, row_number() OVER ({partition} {totalOrder}) AS r FROM data) WHERE r <= {positive} AND ({condition})
    | WITH t(g, a) AS (SELECT {key}, {exactAggregate} FROM data GROUP BY 1) SELECT * FROM t WHERE a {op} (SELECT max(a) FROM t)
    | WITH a AS (SELECT * FROM data {where}), b AS (SELECT * FROM a ORDER BY id DESC {limit}) SELECT {aggregate} FROM b
    | SELECT {number}, tag FROM data {where} {setOperation} SELECT {integer}, tag FROM data {where}
    | SELECT {text} AS v FROM data {setOperation} SELECT {text} FROM data {setOperation} SELECT tag FROM data ORDER BY v {direction} {limit}
    | SELECT {time} FROM data {setOperation} SELECT {time} FROM data`,
};

const MAX_DEPTH = 4;

function expand(rule: string, random: Random, depth: number): string {
  const [simple = "", complex] = (RULES[rule] ?? "").split(/ ;\n/);
  const forms = complex && depth < MAX_DEPTH && random.chance(60) ? complex : simple;
  const choices = forms
    .split(/(?<!\|)\|(?!\|)/)
    .filter((form) => depth < MAX_DEPTH || form.trim() !== "WHERE {nested}");
  return random
    .pick(choices)
    .trim()
    .replace(/\{(\w+)\}/g, (_, inner) => expand(inner, random, depth + 1));
}

export function randomQuery(random: Random, rule: "ordinary" | "query"): string {
  return expand(rule, random, 0);
}
