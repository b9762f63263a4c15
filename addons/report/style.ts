import { TONES } from "./chart.js";

const toneRules = Object.entries(TONES).map(
  ([name, colour]) => `.${name} { --tone: var(--${name}) } svg [fill="${colour}"] { fill: var(--${name}) }`,
);

/** A report's style sheet. It follows the reader's light or dark theme, and uses only fonts that they have. */
export const STYLE = `
:root {
  color-scheme: light dark; --page: #f6f6f3; --card: #fff; --ink: #1c2127; --soft: #5c6570; --rule: #dfe1e2;
  --correct: #0072b2; --wrong: #e69f00; --declined: #9aa1a9; --error: #cc79a7; --amount: #56657a; --band: #a9cde3; --track: #eff0f0;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --card: #1a1e24; --ink: #e4e7eb; --soft: #9ba5b1; --rule: #2f363f;
    --correct: #56b4e9; --declined: #7d8792; --amount: #8fa3bf; --band: #2c5671; --track: #262c34;
  }
}
${toneRules.join("\n")}
* { box-sizing: border-box; min-width: 0 }
[hidden] { display: none !important }
:focus-visible { outline: 2px solid var(--correct); outline-offset: -1px }
body { max-width: 74rem; margin: auto; padding: 2.5rem 1rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
body.answer, body.answers { max-width: 54rem }
html { scroll-padding-top: 5rem }
main { display: grid; gap: 1rem }
footer { margin-top: 2rem; color: var(--soft); font-size: .8rem }
h1, h2, h3, h4, p, dl, dd, pre, figure { margin: 0 }
h1 { margin-bottom: 1rem; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.01em }
h2, h3, h4 { font-size: 1em }
a { color: var(--correct); font-size: .85rem; justify-self: start }
pre, code { font: .82rem/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace }
pre { padding: .35rem .6rem; border-radius: 5px; background: var(--track); white-space: pre-wrap }
summary { cursor: pointer }
.kind { color: var(--correct); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
.soft, small { color: var(--soft); font-size: .85rem; font-weight: normal }
.source { margin-top: -.7rem; color: var(--soft) }
.heading { margin-top: 1rem; font-size: 1.25rem }

.tiles, .stack { display: grid; gap: 1rem }
.tiles { grid-template-columns: repeat(4, 1fr) }
.cards { display: flex; flex-wrap: wrap; gap: 1rem }
.cards > * { flex: 1 1 19rem }
.tile, .card, .questions { border: 1px solid var(--rule); border-radius: 10px; background: var(--card) }
.tile, .card { display: grid; align-content: start; padding: 1rem 1.2rem }
.card { gap: .7rem }
.tile h2 { color: var(--soft); font-size: .85rem; font-weight: normal }
.tile span { white-space: pre-line }
.tile b { font-size: clamp(1.3rem, 3.5vw, 2rem); line-height: 1.3; letter-spacing: -.02em }
.chart svg { display: block; width: 100%; max-width: 25rem; height: auto; overflow: visible }
.chart text { fill: currentColor; font-family: inherit }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; color: var(--soft); font-size: .85rem }
.key::before { content: ""; display: inline-block; width: .7em; height: .7em; margin-right: .4em; border-radius: 2px; background: var(--tone) }
.badge { --fill: var(--tone, transparent); padding: 0 .55em; border: 1px solid var(--tone, var(--rule)); border-radius: 1em; background: color-mix(in srgb, var(--fill) 18%, transparent); font-size: .8rem; white-space: nowrap }
.note { padding: .4rem .8rem; border-left: 3px solid var(--tone, var(--declined)); background: color-mix(in srgb, var(--tone, var(--declined)) 11%, transparent); font-size: .9rem }
.warning { --tone: var(--wrong) }
.facts { display: grid; grid-template-columns: 4.6rem 1fr; gap: .25rem .6rem; align-items: baseline }
dt, .line > span, label { color: var(--soft); font-size: .85rem }
dd { white-space: pre-wrap }
.long { max-height: 16rem; overflow: auto }
.fold summary { color: var(--soft) }
.fold[open] summary { margin-bottom: .6rem }

.grid { overflow: auto; font-size: .9rem }
.grid:has(tr:nth-child(41)) { max-height: 80vh }
table { width: max-content; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { max-width: 26rem; padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; white-space: pre-wrap }
th { position: sticky; top: 0; background: var(--card); box-shadow: 0 1px var(--rule) }
:is(th, td):first-child { padding-left: 0 }
.right { text-align: right }

form { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5rem .7rem; align-items: end; padding: .6rem 0; background: var(--page) }
form div { display: grid; flex: 1 1 6rem }
form .search { flex: 2 1 16rem }
form [role=status] { flex: 0 0 9rem; padding-bottom: .5rem; text-align: right }
input, select { width: 100%; height: 2.3rem; padding: 0 .6rem; border: 1px solid var(--declined); border-radius: 7px; background: var(--card); color: inherit; font: inherit }
.questions { overflow: clip }
.question { margin-top: -1px; border-top: 1px solid var(--rule); content-visibility: auto; contain-intrinsic-size: auto 3.6rem }
.question > summary { display: grid; grid-template-columns: .6rem 6rem 1fr 11rem; gap: 0 .7rem; padding: .55rem 1rem; outline-offset: -2px }
.question > summary::before { content: ""; width: .42rem; height: .42rem; margin-top: .5rem; border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg }
.question[open] > summary::before { rotate: 45deg }
.question > summary:hover, .question[open] > summary { background: var(--track) }
.question > summary::-webkit-details-marker { display: none }
.asked .soft { display: block; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.question[open] .asked { white-space: pre-wrap }
.question:not([open]) .asked { max-height: 7.5em; overflow: hidden }
.where { text-align: right; white-space: pre-line }
.inside, .trial, .sides section, .query { display: grid; gap: .6rem; align-content: start }
.inside { padding: 1rem 1rem 1rem 2.3rem }
.trial + .trial { padding-top: .8rem; border-top: 1px dashed var(--rule) }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 1.5rem; align-items: start }
.result { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: start }
.result > :first-child { flex: 1 1 auto }
.result > :last-child { flex: 1 1 19rem }
.sides h3 { padding-bottom: .3rem; border-bottom: 1px solid var(--rule) }
.trace { display: grid; gap: .6rem; margin: .2rem 0; padding: 0 0 0 .8rem; border-left: 2px solid var(--rule); list-style: none; font-size: .9rem }
.line { display: grid; grid-template-columns: 3.7rem 1fr; gap: 0 .6rem; margin-top: .3rem; align-items: baseline }
.line small { display: block; font-size: .72rem }
.line pre { align-self: start }
.call pre { background: color-mix(in srgb, var(--correct) 12%, transparent) }
.failed pre { background: color-mix(in srgb, var(--wrong) 18%, transparent) }

article.card { gap: .9rem; padding: clamp(1rem, 3vw, 1.8rem) }
article > h2 { font-size: 1.25rem; line-height: 1.35; white-space: pre-wrap }
.prose { display: grid; gap: .6rem }
.prose:empty { display: none }
.prose.short { font-size: 1.35rem }
.prose :is(p, li) { white-space: pre-wrap }
.prose :is(ul, ol, blockquote) { margin: 0; padding-left: 1.4rem }
.prose hr { width: 100%; border: 0; border-top: 1px solid var(--rule) }
:is(.result, .cards) table { min-width: 100% }
figcaption { padding: .3rem 0; font-size: .9rem; font-weight: bold }
.query { padding-top: .9rem; border-top: 1px solid var(--rule) }

@media (max-width: 44rem) {
  body { padding: 1.5rem .75rem }
  form { position: static }
  form .search, form [role=status] { flex-basis: 100% }
  form [role=status] { padding: 0; text-align: left }
  .tiles { grid-template-columns: 1fr 1fr; gap: .6rem }
  .sides, .line { grid-template-columns: 1fr }
  .line small { display: inline }
  .question > summary { grid-template-columns: .6rem auto 1fr; padding: .6rem .75rem }
  .asked { grid-area: 2 / 2 / 3 / 4 }
  .where { white-space: normal }
  .inside { padding: .75rem }
}
@media print {
  form { display: none }
  .grid, .long { max-height: none !important }
  .question { content-visibility: visible }
}
`;
