"use strict";

// Each chart's figure is kept as text beside it, so that a redraw can start from a clean copy.
function figureOf(chart) {
  return JSON.parse(chart.nextElementSibling.textContent);
}

function draw(chart, figure) {
  chart.style.height = `${figure.layout.height ?? 450}px`;
  return Plotly.react(chart, figure.data, figure.layout, { responsive: true, displayModeBar: false });
}

const charts = [...document.querySelectorAll(".chart")];
for (const chart of charts) draw(chart, figureOf(chart));
