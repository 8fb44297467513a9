// @ts-check
// Draws each Mermaid block in its place. One that has a mistake stays as code, and the console says why.
/** @type {{initialize(config: object): void, render(id: string, text: string): Promise<{svg: string}>} | undefined} */
const mermaid = Reflect.get(window, "mermaid");
mermaid?.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true });
const working = setInterval(() => {}, 50); // while it runs, the page has not settled
for (const [i, code] of document.querySelectorAll("pre > code.language-mermaid").entries()) {
  try {
    if (!mermaid) break;
    const { svg } = await mermaid.render(`diagram-${i}`, code.textContent ?? "");
    const diagram = Object.assign(document.createElement("div"), { className: "diagram", innerHTML: svg });
    code.parentElement?.replaceWith(diagram);
  } catch (error) {
    console.error(`Mermaid diagram ${i + 1}: ${error instanceof Error ? error.message : error}`);
  }
}
clearInterval(working);
export {};
