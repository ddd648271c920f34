export const styles = `
:root {
  color-scheme: light dark;
  --page: #f7f6f3; --card: #fff; --sunk: #f1efea; --line: #e1ded6; --ink: #1c1b19; --soft: #625f58; --accent: #3447b8;
  --bad: #bb2330; --warn: #a84d05; --fair: #7d6400; --good: #16703f; --none: #625f58;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121316; --card: #1b1d21; --sunk: #24272c; --line: #33363d; --ink: #ecebe8; --soft: #a3a6ad; --accent: #9db0ff;
    --bad: #ff858c; --warn: #ffab66; --fair: #e5cb5c; --good: #64d394; --none: #a3a6ad;
  }
}
.bad { --tone: var(--bad); --fill: #e5484d } .warn { --tone: var(--warn); --fill: #ee7d1f } .fair { --tone: var(--fair); --fill: #dcb000 }
.good { --tone: var(--good); --fill: #2fa566 } .none { --tone: var(--none); --fill: #8b8d94 }
* { box-sizing: border-box; min-width: 0; --tint: color-mix(in srgb, var(--fill) 13%, transparent) }
body {
  margin: 0 auto; max-width: 68rem; padding: 1.25rem 1.5rem 3rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
  font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0 }
h1 { font-size: clamp(1.25rem, 3vw, 1.45rem); line-height: 1.15; letter-spacing: -.025em; text-wrap: balance }
h2 { font-size: 1.25rem; letter-spacing: -.01em }
h3 { font-size: 1rem }
a { color: inherit; text-decoration-color: var(--line); text-underline-offset: .2em }
code, pre, .id { font-family: var(--mono); font-size: .875em }
code { padding: .1em .35em; border-radius: 4px; background: var(--sunk) }
pre { white-space: pre-wrap }
small, .soft { color: var(--soft); font-size: .85rem }
header, section, .stack { display: grid; gap: .55rem; align-content: start }
section, footer { margin-top: 2.25rem }
section:first-child { margin-top: 1rem }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }
footer { padding-top: 1rem; border-top: 1px solid var(--line) }
.row { display: flex; flex-wrap: wrap; gap: .25rem .65rem; align-items: baseline }
.brand { font-family: var(--mono); font-size: .9rem }
.brand b { color: var(--accent) }
.brand small { margin-left: auto }
.question { margin-bottom: -.45rem; color: var(--soft) }
.facts > :not(:last-child)::after { content: "·"; margin-left: .65rem }
.pill {
  padding: .1em .6em; border-radius: 1em; background: var(--tint); color: var(--tone);
  font-size: .8rem; font-weight: 600; white-space: nowrap;
}
.states { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: .5rem; list-style: none }
.states li { padding: .3rem .75rem .45rem; border-radius: 8px; background: var(--tint); line-height: 1.3 }
.states a { color: var(--tone); font-weight: 600; text-decoration: none }
.states b { font-size: 1.5rem }
.states small { display: block }
.notes { padding: .45rem 1rem .45rem 2rem; border-radius: 8px; background: var(--sunk); font-size: .9rem }
.notes code { background: var(--card) }
.card { border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow: hidden }
.padded { padding: .65rem 1.15rem }
.pressing { display: grid; gap: .5rem; list-style: none }
.pressing p code { display: inline-block; max-width: 100%; padding-block: 0 }
.pressing > li { gap: .2rem; padding-block: .5rem; font-size: .9375rem; line-height: 1.4; border-left: 4px solid var(--fill) }
.cells { column-gap: 1.5rem }
.cell { font-size: .875rem; line-height: 1.35 }
.cell small { display: inline-block }
.cell b { color: var(--tone); font-weight: 600 }
.cell .column { font-weight: 600 }
.more { width: fit-content; color: var(--accent); font-size: .875rem }
.proof { display: grid; grid-template-columns: 9rem 1fr; gap: .4rem 1rem; padding: .65rem .85rem; border-radius: 6px; background: var(--sunk); font-size: .925rem }
.proof dt { color: var(--soft); font-size: .85rem }
.proof small { display: block }
.proof code { background: var(--card) }
.proof .culprit { color: var(--bad) }
.rule { display: grid; grid-template-columns: 2fr repeat(var(--columns), minmax(0, 1fr)); gap: .25rem 1rem; padding: .55rem 1.15rem }
.rule .heading { align-self: center; font-size: .875rem }
.rule .cell small { display: block }
.rule .column { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
.rules { position: relative }
.unchecked { padding: .4rem 1.15rem; border-top: 1px solid var(--line); font-size: .925rem }
.finding { padding-top: .6rem; border-top: 1px dashed var(--line) }
.excerpt { padding: .5rem .75rem; border-radius: 6px; background: var(--sunk) }
.excerpt figcaption { color: var(--soft); font-size: .75rem }
.bar { padding: .55rem 1.15rem; background: var(--sunk) }
.card > * + .bar, .card > * + details, .card > .measure + .measure { border-top: 1px solid var(--line) }
.measure { display: grid; grid-template-columns: 1fr 2fr; gap: .35rem 1rem; align-items: center; padding: .7rem 1.15rem }
summary { cursor: pointer }
summary.rule { list-style: none }
summary.rule::-webkit-details-marker { display: none }
summary.rule .title::before { content: "▸ "; color: var(--soft) }
[open] > summary.rule .title::before { content: "▾ " }
summary.rule:hover, .unchecked:target { background: color-mix(in srgb, var(--accent) 6%, transparent) }
.detail { scroll-margin-top: 12rem }
.measure small { display: block }
.detail { padding: .25rem 1.15rem 1rem }
.intervals { display: grid; grid-template-columns: 9.5rem 1fr 6.8rem; gap: 0 .8rem; align-items: center; font-size: .85rem }
.ratings .intervals { grid-template-columns: 6.6rem 1fr 3.9rem }
.intervals > span { text-align: right }
.intervals > .wide { grid-column: 1 / -1; text-align: right }
svg { display: block; overflow: visible }
svg text { fill: var(--soft); font-size: 11px }
.grid { stroke: var(--line) }
.threshold { stroke: var(--ink); stroke-dasharray: 2 2 }
.range { stroke: var(--fill); stroke-width: 6; stroke-linecap: round; opacity: .45 }
.mark { fill: var(--tone) }
.hollow .mark { fill: var(--card); stroke: var(--tone); stroke-width: 1.75 }
.curve { padding: .75rem 1rem 1.4rem 2.4rem }
.curve .band { fill: var(--fill); opacity: .17 }
.curve .path { fill: none; stroke: var(--tone); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.multiples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); gap: .75rem }
.multiples .stack { gap: .4rem }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: .925rem; overflow-wrap: normal }
th, td { padding: .55rem 1rem; text-align: left; white-space: nowrap }
th { background: var(--sunk); color: var(--soft); font-size: .8rem; font-weight: 600 }
td { border-top: 1px solid var(--line) }
td[class] { background: var(--tint); color: var(--tone); font-weight: 600 }
.source { padding: .5rem 0; font: .825rem/1.6 var(--mono) }
.source > div { display: grid; grid-template-columns: 3.2rem 1fr auto; gap: 0 .9rem; padding-right: 1rem; border-left: 4px solid transparent }
.source > div > i { color: var(--soft); font-style: normal; text-align: right; user-select: none }
.source pre { font: inherit }
.source > .ruled { border-color: var(--fill); background: var(--tint) }
.source .verdicts { max-width: 21rem; font-family: system-ui, sans-serif; text-align: right }
.source .verdicts a { display: block; color: var(--tone); font-weight: 600; text-decoration: none }
.diff { padding: .5rem 0; border-radius: 6px; background: var(--card) }
.diff span { display: block; padding: 0 1rem }
.diff .good, .diff .bad { background: var(--tint); color: var(--tone) }
@media (max-width: 52rem) {
  .rule { grid-template-columns: 1fr }
  .rule .heading, .rule .empty { display: none }
  .rule .column { position: static; clip-path: none }
  .rule .cell small { display: inline }
}
@media (max-width: 40rem) {
  body { padding: 1rem .75rem 2rem }
  .padded, .measure, .bar, .detail, .rule, .unchecked { padding-inline: .85rem }
  .measure, .proof { grid-template-columns: 1fr }
  .proof { gap: 0 }
  .proof dd + dt { margin-top: .5rem }
  .intervals { grid-template-columns: 5.6rem 1fr 6.2rem; column-gap: .6rem }
  table { font-size: .825rem }
  th, td { padding-inline: .55rem }
  th, td { white-space: normal; overflow-wrap: anywhere }
  .wide thead { display: none }
  .wide, .wide tbody, .wide tr { display: block }
  .wide tr + tr { border-top: 1px solid var(--line) }
  .wide td { display: grid; grid-template-columns: 8.5rem 1fr; gap: .5rem; padding-block: .15rem; border: 0 }
  .wide td::before { content: attr(data-column); color: var(--soft); font-weight: 400 }
  .source > div { grid-template-columns: 2rem 1fr; column-gap: .6rem }
  .source .verdicts { grid-column: 2; max-width: none; text-align: left }
}
@media print { * { print-color-adjust: exact } .pressing > li, .measure, .multiples > * { break-inside: avoid } }
`;
