// The report's charts. Every bar and point has its figure in text too.

const RESULTS = ["wins", "draws", "losses"];
const TREND = { height: 190, left: 44, right: 16, top: 10, bottom: 26, labelWidth: 84 };

const swatch = (style) => html("span", { class: `swatch ${style}` });
const legend = (entries) =>
  html(
    "p",
    { class: "legend faint" },
    entries.map(([style, name]) => html("span", {}, swatch(style), name)),
  );

// One bar in parts, each a style and a count.
function stackedBar(parts) {
  const part = ([style, count]) =>
    count > 0 && html("span", { class: style, style: `flex-grow: ${count}` }, `${count}`);
  return html("span", { class: "stack" }, parts.map(part));
}

function bar(style, share, label) {
  return html(
    "span",
    { class: "bar" },
    html("span", { class: style, style: `width: calc((100% - 3.6em) * ${share || 0})` }),
    label,
  );
}

// A row with `content` behind it opens on a click, and makes the content only then.
function chartRow(cells, content) {
  if (!content) return html("div", { class: "row" }, cells);
  const toggle = ({ target }) => target.children.length === 1 && target.append(content());
  return html("details", { toggle }, html("summary", { class: "row" }, cells));
}

function tallyChart(rows, columns, contentOf) {
  const row = (data) => {
    const { name, tally, score, accuracy } = data;
    const mark = ([sign, count]) =>
      html("span", { class: MARK_STYLES[sign], title: WORDS.marks[sign] }, `${sign} ${tally[count]}`);
    const cells = [
      html("span", { class: "name" }, name, data.worst && html("b", { class: "worst" }, data.worst)),
      html(
        "span",
        {},
        stackedBar(RESULTS.map((result) => [result, tally[result]])),
        html("span", { class: "marks" }, Object.entries(COUNTED_MARKS).map(mark)),
      ),
      [`${tally.games}`, percent(score), percent(accuracy)].map((figure) => html("span", { class: "figure" }, figure)),
    ];
    return chartRow(cells, contentOf(data));
  };
  const heads = [0, 4, 5].map((column) => html("span", { class: "figure faint" }, columns[column]));
  const key = legend(RESULTS.map((result, at) => [result, columns[at + 1]]));
  return html(
    "div",
    { class: "tallies" },
    html("div", { class: "row head" }, html("span", { class: "name" }), key, heads),
    rows.map(row),
  );
}

function themeChart(rows, columns, contentOf) {
  const styles = ["allowed", "passed"];
  const most = Math.max(...rows.flatMap(({ counts }) => counts));
  const bars = ({ counts }) =>
    html(
      "span",
      {},
      counts.map((count, at) => bar(styles[at], count / most, `${count}`)),
    );
  return html(
    "div",
    { class: "bars" },
    legend(styles.map((style, at) => [style, columns[at]])),
    rows.map((row) => chartRow([html("span", { class: "name" }, row.name), bars(row)], contentOf(row))),
  );
}

// Drawn in screen pixels, and so again whenever its width changes.
function trendChart(rows, columns) {
  const chart = svg("svg", { height: TREND.height, role: "img", "aria-label": `${columns[5]}, ${columns[4]}` });
  const frame = html("div", { class: "trend" }, chart);
  new ResizeObserver(() => frame.clientWidth > 0 && drawTrend(chart, frame.clientWidth, rows)).observe(frame);
  return [
    legend([
      ["accuracy", columns[5]],
      ["score", columns[4]],
    ]),
    frame,
  ];
}

function drawTrend(chart, width, rows) {
  const { height, left, right, top, bottom, labelWidth } = TREND;
  // The axis is one of time, so that years between two games look longer than a day.
  const [first, span] = [rows[0].start, rows.at(-1).start - rows[0].start];
  const x = (at) => left + labelWidth / 3 + (span ? (rows[at].start - first) / span : 0.5) * (width - left - right - (labelWidth * 2) / 3);
  const y = (value) => top + ((100 - value) * (height - top - bottom)) / 100;
  const level = (value) => [
    svg("path", { class: "level", d: `M${left} ${y(value)}H${width - right}` }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, `${value}%`),
  ];
  let free = 0;
  const label = ({ name }, at) => {
    const last = rows.length - 1;
    if (x(at) < free || (at < last && x(at) > x(last) - labelWidth)) return null;
    free = x(at) + labelWidth;
    return svg("text", { x: x(at), y: height - 6, "text-anchor": "middle" }, name);
  };
  const series = (key) => {
    const points = rows.map((row, at) => ({ ...row, cx: x(at), cy: y(row[key]) })).filter((row) => row[key] !== null);
    const dot = (row) =>
      svg("circle", { cx: row.cx, cy: row.cy, r: 4 }, svg("title", {}, `${row.name}: ${percent(row[key])}`));
    return svg(
      "g",
      { class: key },
      svg("polyline", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
      points.map(dot),
    );
  };
  fill(chart, [0, 25, 50, 75, 100].map(level), rows.map(label), ["score", "accuracy"].map(series));
}
