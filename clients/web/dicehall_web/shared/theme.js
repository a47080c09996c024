// The colours and controls that all the elements share. A page sets the `--dicehall-` variables.

export const theme = `
:host, :root {
  --text: var(--dicehall-text, light-dark(#20242e, #eceef4));
  --muted: var(--dicehall-muted, light-dark(#565d6d, #a9b0c2));
  --background: var(--dicehall-background, light-dark(#f4f1ea, #14171f));
  --surface: var(--dicehall-surface, light-dark(#ffffff, #212633));
  --line: var(--dicehall-line, light-dark(#d5d0c4, #3a4154));
  --accent: var(--dicehall-accent, light-dark(#4b3fc4, #b0a8ff));
  --danger: var(--dicehall-danger, light-dark(#b3261e, #ff9d94));
  --red: var(--dicehall-red, #dc3a3a);
  --green: var(--dicehall-green, #1f9d58);
  --yellow: var(--dicehall-yellow, #f2b91d);
  --blue: var(--dicehall-blue, #2f78e0);
  --purple: var(--dicehall-purple, #8e4bd0);
  --orange: var(--dicehall-orange, #f07d12);
  --white: var(--dicehall-white, #faf5e8);
  --black: var(--dicehall-black, #2b2a30);
  --gold: #ffd23f;
  color: var(--text);
  font-family: var(--dicehall-font, system-ui, sans-serif);
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
button {
  min-width: 44px;
  min-height: 44px;
  padding: 0 1em;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);
  color: inherit;
  font: inherit;
  cursor: pointer;
  touch-action: manipulation;
}
button.primary { border: 0; background: var(--accent); color: var(--surface); font-weight: 600; }
button:disabled { opacity: 0.5; cursor: default; }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.gold { --metal: var(--gold); }
.silver { --metal: #d3d8e2; }
.bronze { --metal: #e5a972; }
.plain { --metal: #f1eee6; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
`;
