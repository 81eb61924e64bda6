-- The page's CSS.
return [==[
:root { color-scheme: dark; --line: #2b323d; --dim: #97a2b3; --panel: #1a1f27; }
* { box-sizing: border-box; }
[hidden], #notes:empty, dl:empty, pre:empty { display: none !important; }
body { display: flex; height: 100vh; margin: 0; background: #12161c; color: #e4e9f0; font: 14px system-ui, sans-serif; }
button, input, select { font: inherit; }
pre { margin: 8px 0; padding: 8px 12px; border-radius: 6px; background: var(--panel); font-size: 12px;
  white-space: pre-wrap; overflow-wrap: anywhere; }
.passed { --status: #5fd38d; }
.skipped { --status: #d9b85c; }
.failed, .broken { --status: #ff7373; }

nav { flex: 0 0 250px; min-width: 0; padding: 14px 10px; overflow: auto; background: var(--panel); }
nav h1 { margin: 0 6px; font-size: 17px; }
nav h3 { margin: 12px 6px 4px; color: var(--dim); font-size: 12px; font-weight: normal; overflow-wrap: anywhere; }
#counts { margin: 6px 6px 10px; color: var(--status); }
#search { width: 100%; padding: 4px 6px; border: 1px solid var(--line); border-radius: 4px; background: #12161c; }
nav a { display: block; padding: 4px 6px 4px 24px; border-radius: 4px; color: inherit; font-size: 13px;
  text-decoration: none; text-indent: -18px; overflow-wrap: anywhere; }
nav a:hover, nav a[aria-current="true"] { background: var(--line); }
nav a::before { content: "✗"; display: inline-block; width: 18px; color: var(--status); text-indent: 0; }
nav a.passed::before { content: "✓"; }
nav a.skipped::before { content: "–"; }

main { flex: 1; min-width: 0; padding: 0 20px 20px; overflow-y: scroll; }
header { display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: baseline; margin: 14px 0 8px; }
h2 { margin: 0; font-size: 18px; overflow-wrap: anywhere; }
#status { padding: 2px 8px; border-radius: 4px; background: var(--status); color: #12161c; font-weight: 600; }
#file, dt, figcaption, #legend, #notes { color: var(--dim); font-size: 12px; }
#message { border-left: 3px solid var(--status); }
#source div { min-height: 1.2em; color: var(--dim); }
#source .failing { background: #55262b; color: #fff; }
dl { display: flex; flex-wrap: wrap; gap: 6px; margin: 8px 0; font-variant-numeric: tabular-nums; }
dd { margin: 0; }
#measures div { padding: 4px 10px; border-radius: 6px; background: var(--panel); overflow-wrap: anywhere; }
#now { flex-wrap: nowrap; margin-top: 0; }
#now div { flex: 1; min-width: 0; }
#now div:first-child { flex: 2; }
#now dd, #now dt, #events button { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

#controls { position: sticky; top: 0; display: flex; gap: 12px; align-items: center; padding: 8px 0;
  background: #12161c; }
#play { width: 68px; padding: 4px; border: 0; border-radius: 4px; background: #35506f; cursor: pointer; }
#scrubber { flex: 1; min-width: 0; accent-color: #6cb6ff; }
#clock { min-width: 150px; font-variant-numeric: tabular-nums; text-align: right; }
#character { max-width: 160px; }
#maps { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; }
figure { min-width: 0; margin: 0; }
canvas { display: block; width: 100%; border-radius: 6px; }
figure canvas { aspect-ratio: 1.6; margin-top: 4px; cursor: crosshair; }
#charts { background: var(--panel); cursor: ew-resize; touch-action: pan-y; }
#legend { display: flex; flex-wrap: wrap; gap: 2px 12px; margin: 8px 0; }
#legend span::before { content: ""; display: inline-block; width: 10px; height: 10px; margin-right: 5px;
  background: var(--swatch); }
#legend .mode::before { width: 14px; height: 3px; vertical-align: middle; }
#legend .correction::before { content: "✕"; color: #ff5c5c; font-weight: bold; }
#events { margin-top: 8px; }
#events button { display: block; width: 100%; padding: 2px 8px; border: 0; background: none; color: var(--dim);
  font: 12px monospace; text-align: left; white-space: pre; cursor: pointer; }
#events button:hover, #events .latest { background: var(--panel); color: inherit; }

@media (max-width: 800px) {
  body { display: block; height: auto; }
  nav { max-height: 30vh; }
  #maps { grid-template-columns: 1fr; }
}
]==]
