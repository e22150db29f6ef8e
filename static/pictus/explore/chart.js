// A chart in Plotly. Left and right step through a series, and up and down change the series.

const STEPS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowUp: [-1, 0] };
const BOX = ["lowerfence", "q1", "median", "q3", "upperfence"];

function coloured(trace, palette) {
  const colour = palette.hues[trace.meta % palette.hues.length];
  if (trace.type === "pie") {
    const colors = trace.values.map((_, n) => palette.hues[n % palette.hues.length]);
    return { ...trace, marker: { colors, line: { color: palette.background, width: 2 } } };
  }
  const marker = { ...trace.marker, color: colour };
  if (trace.type === "bar") {
    marker.line = { color: palette.background, width: 1 };
    marker.pattern = { ...marker.pattern, bgcolor: colour, fgcolor: palette.background, solidity: 0.15 };
  }
  return { ...trace, marker, line: { ...trace.line, color: colour } };
}

function themed(layout, palette) {
  const axis = (given) => ({ ...given, gridcolor: palette.guide, linecolor: palette.ink, zerolinecolor: palette.ink });
  return {
    ...structuredClone(layout),
    xaxis: axis(structuredClone(layout.xaxis)),
    yaxis: axis(structuredClone(layout.yaxis)),
    paper_bgcolor: palette.background,
    plot_bgcolor: palette.background,
    font: { color: palette.ink, size: 14, family: "Arimo, Arial, sans-serif" },
    legend: { orientation: "h", y: 1.02, yanchor: "bottom" },
    margin: { t: 36, r: 16, b: 56, l: 56 },
    hovermode: "closest",
  };
}

// Labels come escaped, because Plotly reads HTML in them.
const unescaped = (text) => String(text).replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
const written = (value) => (typeof value === "number" ? String(Number(value.toPrecision(8))) : value ?? "—");

function readings(trace) {
  if (trace.type === "box") return [BOX.map((part) => written(trace[part][0])).join(", ")];
  let [names, values] = [trace.hovertext ?? trace.labels ?? trace.x, trace.values ?? trace.y];
  if (trace.orientation === "h") [names, values] = [trace.y, trace.x];
  return names.map((name, n) => `${written(name)}: ${written(values[n])}`);
}

export async function show(surface, data, { palette, say }) {
  const options = { displayModeBar: false, responsive: true, showTips: false };
  const draw = () => Plotly.newPlot(surface, data.data.map((trace) => coloured(trace, palette)), themed(data.layout, palette), options);
  await draw();
  let [series, point] = [0, -1];

  function step([down, along]) {
    series = (series + down + data.data.length) % data.data.length;
    const trace = data.data[series];
    const all = readings(trace);
    point = Math.min(Math.max(point + along, 0), all.length - 1);
    say(unescaped(trace.name ? `${trace.name} — ${all[point]}` : all[point]));
    if (trace.type !== "pie") Plotly.Fx.hover(surface, [{ curveNumber: series, pointNumber: point }]);
  }

  // Bars are zoomed across, never along, so that they still start at zero.
  function zoom(factor) {
    const [first] = data.data;
    if (first.type === "pie") return;
    const name = first.type === "bar" && first.orientation === "h" ? "yaxis" : "xaxis";
    const [low, high] = surface.layout[name].range;
    const [middle, half] = [(low + high) / 2, ((high - low) / 2) * factor];
    Plotly.relayout(surface, { [`${name}.range`]: [middle - half, middle + half] });
  }

  const actions = { "+": () => zoom(0.8), "-": () => zoom(1.25), 0: draw };
  return {
    press(key) {
      if (key in STEPS) step(STEPS[key]);
      else actions[key]?.();
      return key in STEPS || key in actions;
    },
    close: () => Plotly.purge(surface),
  };
}
