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
  margin: 0 auto; max-width: 62rem; padding: 2.5rem 1.5rem 3rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
  font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, ul, ol, pre, figure, blockquote { margin: 0; padding: 0 }
h1 { font-size: clamp(1.6rem, 5vw, 2.5rem); line-height: 1.15; letter-spacing: -.025em; text-wrap: balance }
h2 { font-size: 1.25rem; letter-spacing: -.01em }
h3 { font-size: 1rem }
a { color: inherit; text-decoration-color: var(--line); text-underline-offset: .2em }
code, pre, .id { font-family: var(--mono); font-size: .875em }
code { padding: .1em .35em; border-radius: 4px; background: var(--sunk) }
pre { white-space: pre-wrap }
small, .soft { color: var(--soft); font-size: .85rem }
header, section, .stack { display: grid; gap: .75rem; align-content: start }
section, footer { margin-top: 2.75rem }
footer { padding-top: 1rem; border-top: 1px solid var(--line) }
.row { display: flex; flex-wrap: wrap; gap: .25rem .65rem; align-items: baseline }
.brand { margin-bottom: 1rem; font-family: var(--mono); font-size: .9rem }
.brand b { color: var(--accent) }
.brand small { margin-left: auto }
.coverage { font-size: 1.1rem; font-weight: 600 }
.question { color: var(--soft); font-size: 1.1rem }
.facts > :not(:last-child)::after { content: "·"; margin-left: .65rem }
.pill {
  padding: .1em .6em; border-radius: 1em; background: var(--tint); color: var(--tone);
  font-size: .8rem; font-weight: 600; white-space: nowrap;
}
.spread { display: flex; gap: 3px; height: .75rem; margin-top: .5rem }
.spread i { min-width: 4px; border-radius: 3px; background: var(--fill) }
.spread .none { background: repeating-linear-gradient(135deg, var(--tone) 0 2px, var(--line) 2px 6px) }
.notes { margin-top: .5rem; padding: .7rem 1rem .7rem 2rem; border-radius: 8px; background: var(--sunk); font-size: .9rem }
.notes code { background: var(--card) }
.card { border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow: hidden }
.padded { padding: 1rem 1.15rem }
.pressing { display: grid; gap: .75rem; list-style: none }
.pressing > li { display: grid; grid-template-columns: 6rem 1fr; gap: .5rem 1rem; border-left: 4px solid var(--fill) }
.pressing .stack { gap: .45rem }
.figure b { display: block; color: var(--tone); font-size: 1.9rem; line-height: 1.15; letter-spacing: -.03em }
blockquote { color: var(--soft); font-size: .925rem }
.excerpt { padding: .5rem .75rem; border-radius: 6px; background: var(--sunk) }
.excerpt figcaption { color: var(--soft); font-size: .75rem }
.bar { padding: .55rem 1.15rem; background: var(--sunk) }
.card > * + .bar, .card > * + details, .card > .measure + .measure { border-top: 1px solid var(--line) }
.measure { display: grid; grid-template-columns: 1fr 2fr; gap: .35rem 1rem; align-items: center; padding: .7rem 1.15rem }
summary { cursor: pointer }
summary.measure { list-style: none }
summary.measure::-webkit-details-marker { display: none }
summary.measure .id::after { content: " ▸"; color: var(--soft) }
[open] > summary.measure .id::after { content: " ▾" }
summary.measure:hover, :target { background: color-mix(in srgb, var(--accent) 6%, transparent) }
.measure small { display: block }
.detail { padding: .25rem 1.15rem 1rem }
.intervals { display: grid; grid-template-columns: 3.6rem 1fr 6.8rem; gap: 0 .8rem; align-items: center; font-size: .85rem }
.ratings .intervals { grid-template-columns: 6.6rem 1fr 3.9rem }
.intervals > span { text-align: right; white-space: nowrap }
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
.source > .untested { border-color: var(--line); background: color-mix(in srgb, var(--sunk) 60%, transparent) }
.source .verdicts { max-width: 21rem; font-family: system-ui, sans-serif; text-align: right }
.source .verdicts a { display: block; color: var(--tone); font-weight: 600; text-decoration: none }
.diff { padding: .5rem 0; border-radius: 6px; background: var(--card) }
.diff span { display: block; padding: 0 1rem }
.diff .good, .diff .bad { background: var(--tint); color: var(--tone) }
@media (max-width: 40rem) {
  body { padding: 1.5rem 1rem 2rem }
  .padded, .measure, .bar, .detail { padding-inline: .85rem }
  .pressing > li, .measure { grid-template-columns: 1fr }
  .figure b { display: inline; margin-right: .5rem }
  .intervals { grid-template-columns: 3.2rem 1fr 6.2rem; column-gap: .6rem }
  table { font-size: .825rem }
  th, td { padding-inline: .55rem }
  td[class] { white-space: normal }
  .source > div { grid-template-columns: 2rem 1fr; column-gap: .6rem }
  .source .verdicts { grid-column: 2; max-width: none; text-align: left }
}
@media print { * { print-color-adjust: exact } .pressing > li, .measure, .multiples > * { break-inside: avoid } }
`;
