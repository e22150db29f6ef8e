// Mermaid source is drawn in the browser as it is typed. The server's preview adds the findings.

const source = document.getElementById("figure.source");
const stage = document.getElementById("mermaid-preview");
const config = { ...JSON.parse(document.getElementById("mermaid-config").textContent), securityLevel: "strict" };
let latest = 0;

async function draw() {
  const mine = ++latest;
  try {
    const { svg } = await mermaid.render(`live-${mine}`, source.value, { config });
    if (mine !== latest) return;
    stage.innerHTML = svg;
    Object.assign(stage.querySelector("svg"), { role: "img", ariaLabel: stage.dataset.label });
    stage.hidden = false;
    stage.classList.remove("outdated");
  } catch {
    // Half-typed source is usual. The last good drawing stays, and the server says what is wrong.
    if (mine === latest) stage.classList.add("outdated");
  }
}

source.addEventListener("input", draw);
draw();
