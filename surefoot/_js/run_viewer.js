// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/viewer/content.ts
  var parsed = JSON.parse(document.getElementById("content").textContent);
  var runContent = parsed;

  // js/src/viewer/dom.ts
  function fill(node, classes, attributes, children) {
    if (classes.length) node.setAttribute("class", classes.join(" "));
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name, value);
      else if (name === "style") Object.assign(node.style, value);
      else if (value !== null && value !== void 0) node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) if (child) node.append(child);
    return node;
  }
  function html(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElement(tag), classes, attributes, children);
  }
  function svg(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return fill(node, classes, attributes, children);
  }
  var TONES = {
    passed: "good",
    done: "good",
    already_done: "good",
    failed: "bad",
    error: "warn",
    unconfirmed: "warn",
    not_run: "idle"
  };
  var MARKS = {
    good: "M4.5 8.4l2.4 2.4 4.6-5.2",
    bad: "M5.3 5.3l5.4 5.4m0-5.4l-5.4 5.4",
    warn: "M8 4.4v4.4m0 2.7v.1",
    idle: "M5.2 8h5.6",
    catch: "M8 3.6v2.2m0 4.4v2.2M3.6 8h2.2m4.4 0h2.2"
  };
  var toneOf = (status) => TONES[status];
  function toneOfCheck(check) {
    if (typeof check.holds !== "boolean") return "warn";
    return check.holds && !(check.mustChange && check.heldBefore !== false) ? "good" : "bad";
  }
  var toneOfChecks = (checks) => ["bad", "warn", "good"].find(
    (tone) => checks.some((check) => toneOfCheck(check) === tone)
  );
  function icon(tone, label) {
    const naming = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
    return svg(
      `svg.icon.${tone}`,
      { viewBox: "0 0 16 16", ...naming },
      svg("circle", { cx: 8, cy: 8, r: 8 }),
      svg("path", { d: MARKS[tone] })
    );
  }
  var chip = (tone, text) => html(`span.chip.${tone}`, {}, text);
  var words = (status) => status.replaceAll("_", " ");
  var counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  var duration = (ms) => Math.abs(ms) < 1e3 ? `${Math.round(ms)} ms` : `${(ms / 1e3).toFixed(ms < 1e4 ? 2 : 1)} s`;
  var dateOf = (when) => new Date(when).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "medium" });
  function facts(pairs) {
    const given = pairs.filter(([, text]) => text);
    const entry2 = ([label, text]) => [html("dt", {}, label), html("dd", {}, text)];
    return given.length > 0 && html("dl.facts", {}, given.map(entry2));
  }
  function filters(choices, onChoice) {
    const group = html("div.filters", { role: "group", "aria-label": "Filter" });
    group.choose = (key) => {
      group.chosen = key;
      for (const button of group.children) {
        button.setAttribute("aria-pressed", `${button.value === key}`);
      }
      onChoice(key);
    };
    for (const [key, label, count] of choices) {
      const attributes = { type: "button", value: key, click: () => group.choose(key) };
      group.append(html("button", attributes, label, " ", html("b", {}, count.toLocaleString("en"))));
    }
    return group;
  }
  function switchTheme() {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  }
  function masthead(keys) {
    const hint = ([key, meaning]) => html("span", {}, html("kbd", {}, key), meaning);
    return html(
      "div.masthead",
      {},
      html("span.brand", {}, icon("good"), "Surefoot"),
      html("span.keys", {}, keys.map(hint)),
      html("button", { type: "button", click: switchTheme }, "Light / dark")
    );
  }
  function onKeys(actions) {
    document.addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLInputElement;
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  // js/src/viewer/frame.ts
  function closeUp({ width, height }, box, point) {
    const area = box ?? { ...point, width: 0, height: 0 };
    const share = Math.min(
      1,
      Math.max(0.45, (area.width + 160) / width, (area.height + 160) / height)
    );
    const start = (middle, whole) => Math.max(0, Math.min(whole * (1 - share), middle - whole * share / 2));
    const x = start(area.x + area.width / 2, width);
    return [x, start(area.y + area.height / 2, height), width * share, height * share];
  }
  function outline({ x, y, width, height }) {
    const shape = { x: x - 6, y: y - 6, width: width + 12, height: height + 12, rx: 10 };
    return [svg("rect.halo", shape), svg("rect.target", shape)];
  }
  function pointer({ x, y }, size, missed) {
    const transform = `translate(${x} ${y}) scale(${size / 20})`;
    const d = "M0 0V17L4.2 13.2L7.2 20L10.4 18.6L7.4 12H13Z";
    return svg(missed ? "path.click.missed" : "path.click", { d, transform });
  }
  function frame(label, shot, marks = {}) {
    if (!shot) {
      const absent = html("div.absent", {}, "No frame was stored.");
      return html("figure.frame", {}, html("figcaption", {}, html("b", {}, label)), absent);
    }
    const { box, point, missed, boxLabel = "target" } = marks;
    const focus = marks.focus ?? marks;
    const { width, height } = shot.viewport;
    const views = [[0, 0, width, height]];
    if (focus.box || focus.point) views.push(closeUp(shot.viewport, focus.box, focus.point));
    const picture = svg(
      "svg",
      { role: "img", "aria-label": `The screen: ${label}` },
      svg("image", { href: runContent.pictures[shot.file], width, height, preserveAspectRatio: "none" }),
      box && outline(box),
      point && pointer(point, width / 24, missed)
    );
    const enlarge = () => figure.classList.toggle("large");
    const figure = html(
      shot.warning ? "figure.frame.doubtful" : "figure.frame",
      {},
      html(
        "figcaption",
        {},
        html("b", {}, label),
        html("span", {}, `at ${duration(Math.max(0, shot.at - runContent.startedAt) * 1e3)}`),
        box && html("span.legend.target", {}, boxLabel),
        point && html(missed ? "span.legend.click.missed" : "span.legend.click", {}, "pointer")
      ),
      html("button.screen", { type: "button", title: "Enlarge or shrink", click: enlarge }, picture),
      shot.warning && html("p.warning", {}, shot.warning)
    );
    figure.redraw = () => {
      const zoomed = document.body.classList.contains("zoomed");
      picture.setAttribute("viewBox", views.at(zoomed ? -1 : 0).join(" "));
    };
    figure.redraw();
    return figure;
  }
  function switchZoom() {
    const zoomed = document.body.classList.toggle("zoomed");
    for (const figure of document.querySelectorAll(".frame")) figure.redraw?.();
    return zoomed;
  }

  // js/src/viewer/timeline.ts
  var PHASES = new Map(
    Object.entries({ look: "look", act: "act", check: "check", verdict: "judge" })
  );
  var phaseOf = (span) => PHASES.get(span.name) ?? "other";
  var endOf = (step) => step.startedAt + step.durationMs / 1e3;
  function scale(from, to) {
    const share = (at) => Math.max(0, Math.min(100, (at - from) / (to - from || 1) * 100));
    return (start, end) => ({
      left: `${share(start)}%`,
      ...end === void 0 ? {} : { width: `${share(end) - share(start)}%` }
    });
  }
  function ticks(seconds) {
    const power = 10 ** Math.floor(Math.log10(seconds / 5));
    const gap = [1, 2, 5, 10].map((n) => n * power).find((n) => seconds / n <= 6);
    return Array.from({ length: Math.ceil(seconds * 0.86 / gap) }, (_, index) => index * gap);
  }
  function timeline() {
    const steps = runContent.steps.filter((step) => step.startedAt !== null);
    const broken = runContent.rules.filter((rule) => rule.brokenAt !== null);
    if (!steps.length) return null;
    const parents = new Set(runContent.spans.map((span) => span.parent));
    const from = Math.min(runContent.startedAt, steps[0].startedAt);
    const ends = [...steps.map(endOf), ...broken.map((rule) => rule.brokenAt)];
    const to = Math.max(runContent.startedAt + runContent.durationMs / 1e3, from + 1e-3, ...ends);
    const leaves = runContent.spans.filter(
      (s) => (!parents.has(s.id) || s.name === "verdict") && s.to > from && s.from < to
    );
    const place = scale(from, to);
    const link = (selector, id, title, style, ...children) => html(selector, { href: `#${id}`, title, "aria-label": title, style }, children);
    const stepBar = (step) => {
      const title = `Step ${step.number}: ${step.action} (${duration(step.durationMs)})`;
      const style = place(step.startedAt, endOf(step));
      return link(
        `a.bar.${toneOf(step.status)}`,
        step.anchor,
        title,
        style,
        html("span", {}, `${step.number}`)
      );
    };
    const stateBar = () => link(
      `a.bar.${toneOfChecks(runContent.checks)}`,
      "state",
      "State checks",
      place(endOf(steps.at(-1)), to),
      html("span.word", {}, "state")
    );
    const catchPins = (step) => step.catches.map((caught) => {
      const title = `${caught.title} in step ${step.number}`;
      return link("a.pin", step.anchor, title, place(caught.caughtAt), icon("catch"));
    });
    const rulePin = (rule) => link("a.pin", "rules", `Broken: ${rule.rule}`, place(rule.brokenAt), icon("bad"));
    const phaseBar = (span) => {
      const title = `${span.name} (${duration((span.to - span.from) * 1e3)})`;
      return html(`i.${phaseOf(span)}`, { title, style: place(span.from, span.to) });
    };
    const tick = (at) => html("span", { style: place(from + at) }, at ? duration(at * 1e3) : "0");
    const pins = [...steps.flatMap(catchPins), ...broken.map(rulePin)];
    return html(
      "section.timeline.card",
      { "aria-label": "Timeline" },
      html(
        "header",
        {},
        html("h2", {}, "Timeline"),
        [...PHASES].map(([name, phase]) => html(`span.legend.${phase}`, {}, name))
      ),
      pins.length > 0 && html("div.lane.pins", {}, pins),
      html("div.lane.bars", {}, steps.map(stepBar), runContent.checks.length > 0 && stateBar()),
      html("div.lane.phases", {}, leaves.map(phaseBar)),
      html("div.lane.ticks", {}, ticks(to - from).map(tick))
    );
  }
  function waterfall(root) {
    const place = scale(root.from, root.to);
    const rows = (span, depth) => {
      const pairs = Object.entries(span.attributes).map(([key, value]) => `${key} = ${value}`);
      const row = html(
        "div.span",
        { title: [...pairs, span.failure ?? ""].join("\n").trim() },
        html("code", { style: { paddingLeft: `${depth}em` } }, span.name),
        html("div.lane.phases", {}, html(`i.${phaseOf(span)}`, { style: place(span.from, span.to) })),
        html("span", {}, `${((span.to - span.from) * 1e3).toFixed(1)} ms`)
      );
      const children = runContent.spans.filter((child) => child.parent === span.id);
      return [row, children.map((child) => rows(child, depth + 1))];
    };
    return html("div", {}, rows(root, 0));
  }
  function spansOf(step) {
    const distance = (span) => Math.abs(span.from - step.startedAt);
    const candidates = runContent.spans.filter((span) => span.name === "step" && distance(span) < 0.05);
    const [root] = candidates.sort((a, b) => distance(a) - distance(b));
    if (!root) return null;
    const toggle = () => details.children.length === 1 && details.append(waterfall(root));
    const details = html(
      "details.spans",
      { toggle },
      html("summary", {}, "Spans")
    );
    return details;
  }

  // js/src/viewer/sections.ts
  var DELIVERIES = {
    reached: "reached its target",
    pressed: "was pressed, but the target was gone before the click",
    stopped: "was stopped before anything got it",
    strayed: "went to another element",
    unknown: "was sent"
  };
  var placeOf = (location2) => location2 && html(
    "code.place",
    { title: location2.file },
    `${location2.file.split(/[\\/]/).at(-1)}:${location2.line}`
  );
  function card(id, tone, title, remarks, ...children) {
    const header = html("header", {}, icon(tone), html("h2", {}, title), html("p", {}, remarks));
    return html(`section.card.entry.${tone}`, { id, tabindex: -1 }, header, children);
  }
  function compare(...sides) {
    const side = ([label, text, tone = "plain"]) => html(`div.${tone}`, {}, html("h4", {}, label), html("p", {}, text));
    return html("div.compare", {}, sides.filter(([, text]) => text).map(side));
  }
  function catchPanel(caught, attempt) {
    const wrong = caught.kind === "wrong_click";
    const [box, point] = [caught.box ?? attempt?.box, caught.point ?? attempt?.point];
    const marks = { box, point, missed: wrong, boxLabel: wrong ? "where the target was" : "area" };
    return html(
      "div.panel.caught",
      { "data-kind": caught.kind },
      html("h3", {}, icon("catch"), `${caught.title} caught`),
      html(
        "div.pair",
        {},
        attempt && frame("Before the click", attempt.before, { box }),
        frame("At the catch", caught.shot, marks)
      ),
      compare(
        ["Intended", caught.intended],
        [wrong ? "Under the pointer" : "Found", caught.found, "catch"],
        ["Outcome", caught.outcome]
      ),
      attempt && facts([["Writes", attempt.writes.join(", ")]])
    );
  }
  function attemptPanel(attempt, step) {
    const { box, point } = attempt;
    const missed = ["stopped", "strayed"].includes(attempt.delivery);
    const what = attempt.action === step.action ? "The input" : attempt.action;
    return html(
      "div.panel.attempt",
      {},
      step.history.length > 1 && html(
        "h3",
        {},
        `Attempt ${attempt.number}`,
        html("span", {}, `${what} ${DELIVERIES[attempt.delivery] ?? attempt.delivery}`)
      ),
      html(
        "div.pair",
        {},
        frame("Before", attempt.before, { box, point, missed }),
        frame("After", attempt.after, { focus: { box, point } })
      ),
      compare(
        ["Expected", attempt.expected],
        ["Seen", attempt.seen, attempt.confirmed ? "good" : "bad"]
      ),
      facts([
        ["Retried because", attempt.retriedBecause],
        ["Element", attempt.element],
        ["Writes", attempt.writes.join(", ")]
      ])
    );
  }
  function panels(step) {
    const sourceOf = (caught) => caught.kind === "wrong_click" ? step.history.findLast((attempt) => attempt.actedAt <= caught.caughtAt) : void 0;
    const replaced = new Set(step.catches.map(sourceOf));
    const attempts = step.history.filter((attempt) => attempt.confirmed || !replaced.has(attempt));
    return [
      ...step.catches.map(
        (caught) => [caught.caughtAt, catchPanel(caught, sourceOf(caught))]
      ),
      ...attempts.map((attempt) => [attempt.actedAt, attemptPanel(attempt, step)])
    ].sort(([a], [b]) => a - b).map(([, panel]) => panel);
  }
  function stepCard(step) {
    const tone = toneOf(step.status);
    const ran = step.status !== "not_run";
    const status = words(step.reasonCode === "not_recorded" ? step.reasonCode : step.status);
    const remarks = [
      placeOf(step.location),
      ran && html("span", {}, duration(step.durationMs)),
      step.attempts > 1 && chip("catch", `${step.attempts} attempts`),
      chip(tone, status)
    ];
    const withoutInput = ran && !step.history.length;
    const trouble = ran && tone !== "good";
    const summary = (withoutInput || trouble) && html(
      "div.panel",
      {},
      step.reason && html("p.reason", {}, step.reason),
      withoutInput && compare(["Expected", step.expected], ["Seen", step.seen, tone]),
      facts([["Try", step.advice]]),
      step.shot && html("div.pair", {}, frame("No input was sent", step.shot))
    );
    const title = [html("span.number", {}, `${step.number}`), " ", step.action];
    const notes = step.notes.map((note) => ["Note", note]);
    const noted = notes.length > 0 && html("div.panel", {}, facts(notes));
    return card(
      step.anchor,
      tone,
      title,
      remarks,
      summary,
      noted,
      panels(step),
      ran && spansOf(step)
    );
  }
  function checkPanel(check) {
    const tone = toneOfCheck(check);
    const outcome = { true: "holds", false: "does not hold", null: "could not be read" }[`${check.holds}`];
    const earlier = { true: "It held.", false: "It did not hold.", null: "Unknown." }[`${check.heldBefore}`];
    return html(
      "div.panel",
      {},
      html(
        "h3",
        {},
        check.kind,
        html("code", {}, check.subject),
        chip(tone, outcome),
        check.mustChange && chip("idle", "must change"),
        check.heldBefore && chip("warn", "already held before the run"),
        check.weak && chip("warn", "weakest evidence: the screen only"),
        placeOf(check.location)
      ),
      compare(
        ["Expected", check.expected],
        ["Before the run", check.seenBefore ?? earlier],
        ["After the run", check.seen, tone]
      )
    );
  }
  function stateCard(tone) {
    const screen = runContent.last && html("div.pair", {}, frame("The screen at the end", runContent.last));
    const remark = html("span", {}, "Only these can pass a run");
    const panel = screen && html("div.panel", {}, screen);
    return card("state", tone, "State checks", remark, runContent.checks.map(checkPanel), panel);
  }
  function rulePanel(rule) {
    const since = (at) => duration((at - runContent.startedAt) * 1e3);
    const offset = rule.shot && rule.shot.at - rule.brokenAt;
    const label = `Nearest frame, ${duration(Math.abs(offset) * 1e3)} ${offset < 0 ? "earlier" : "later"}`;
    const broken = rule.brokenAt === null ? "broken" : `broken at ${since(rule.brokenAt)}`;
    return html(
      "div.panel",
      {},
      html(
        "h3",
        {},
        rule.rule,
        rule.holds ? chip("good", "kept") : chip("bad", broken),
        placeOf(rule.location)
      ),
      facts([["Seen", rule.seen]]),
      rule.shot && html("div.pair", {}, frame(label, rule.shot))
    );
  }
  var rulesCard = (tone) => card("rules", tone, "Rules over time", null, runContent.rules.map(rulePanel));
  function turnPanel(turn) {
    const tokens = `${counted(turn.inputTokens, "token")} in, ${turn.outputTokens} out`;
    const sources = turn.images.map((file) => runContent.pictures[file]).filter(Boolean);
    return html(
      "div.panel.turn",
      {},
      html("h3", {}, `Step ${turn.step}, turn ${turn.number}`, chip("idle", tokens)),
      compare(
        ["Saw", turn.saw.join("\n\n")],
        ["Thought", turn.reasoning],
        ["Said", turn.said],
        ["Called", turn.calls.join("\n")],
        ["Stopped", turn.stopped, "warn"]
      ),
      sources.map((src) => html("img", { src, alt: "What the model was shown" }))
    );
  }
  function turnsCard() {
    const remark = `${runContent.turns[0].model}; its words decide nothing`;
    return card("model", "idle", "Model turns", remark, runContent.turns.map(turnPanel));
  }
  function picturesCard(shots) {
    const pictures = shots.map((shot) => frame(shot.name ?? "The last frame", shot));
    return card(
      "pictures",
      "idle",
      "Pictures",
      null,
      html("div.panel", {}, html("div.pair", {}, pictures))
    );
  }

  // js/src/viewer/run.ts
  runContent.steps.forEach((step, index) => {
    step.anchor = `step-${index + 1}`;
  });
  var caughtIn = (step) => step.catches.map((caught) => caught.kind);
  var kinds = runContent.steps.flatMap(caughtIn);
  var wrongClicks = kinds.filter((kind) => kind === "wrong_click").length;
  function entry(card2, tone, label, caught = []) {
    const marks = caught.length > 0 && icon("catch", "has a catch");
    const link = html("a", { href: `#${card2.id}` }, icon(tone), html("span", {}, label), marks);
    return { card: card2, link, tone, caught };
  }
  function buildEntries() {
    const all = runContent.steps.map(
      (step) => entry(stepCard(step), toneOf(step.status), `${step.number}. ${step.action}`, caughtIn(step))
    );
    if (runContent.checks.length) {
      const tone = toneOfChecks(runContent.checks);
      all.push(entry(stateCard(tone), tone, "State checks"));
    }
    if (runContent.rules.length) {
      const tone = runContent.rules.every((rule) => rule.holds) ? "good" : "bad";
      all.push(entry(rulesCard(tone), tone, "Rules over time"));
    }
    if (runContent.turns.length) all.push(entry(turnsCard(), "idle", "Model turns"));
    const shots = [...runContent.named, !runContent.checks.length && runContent.last].filter(
      Boolean
    );
    if (shots.length) all.push(entry(picturesCard(shots), "idle", "Pictures"));
    return all;
  }
  var entries = buildEntries();
  function verdict() {
    const tone = toneOf(runContent.verdict);
    const firstFailure = tone !== "good" && entries.find((each) => ["bad", "warn"].includes(each.tone));
    const firstWrong = entries.find(({ caught }) => caught.includes("wrong_click"));
    const figures = [
      duration(runContent.durationMs),
      counted(runContent.steps.length, "step"),
      counted(runContent.checks.length, "state check"),
      runContent.startedAt > 0 && dateOf(runContent.startedAt * 1e3),
      runContent.url
    ];
    return html(
      `header.verdict.${tone}`,
      {},
      html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), runContent.verdict), " ", runContent.name),
      html(
        "p.figures",
        {},
        firstWrong && html(
          "a.chip.catch",
          { href: `#${firstWrong.card.id}` },
          `${counted(wrongClicks, "wrong click")} caught`
        ),
        runContent.tags.map((tag) => chip("idle", tag)),
        figures.filter(Boolean).map((figure) => html("span", {}, figure))
      ),
      (runContent.reason || runContent.failure.length > 0) && html(
        `div.notice.${tone}`,
        {},
        html(
          "p.reason",
          {},
          runContent.reason,
          " ",
          firstFailure && html("a", { href: `#${firstFailure.card.id}` }, "Show me")
        ),
        facts(runContent.failure)
      ),
      runContent.caveats.length > 0 && html("div.notice.warn", {}, facts(runContent.caveats)),
      runContent.triage && html("div.notice.idle", {}, html("h4", {}, runContent.modelNote), html("p", {}, runContent.triage))
    );
  }
  var nothing = html("p.nothing", {}, "This run has none.");
  var filter = filters(
    [
      ["all", "All", runContent.steps.length],
      ["catches", "Catches", kinds.length],
      ["wrong_click", "Wrong clicks", wrongClicks]
    ],
    (key) => {
      for (const { card: card2, link, caught } of entries) {
        const fits = key === "all" || (key === "catches" ? caught.length > 0 : caught.includes(key));
        card2.hidden = !fits;
        link.hidden = !fits;
      }
      nothing.hidden = key === "all" || entries.some(({ card: card2 }) => !card2.hidden);
    }
  );
  var current = null;
  function markCurrent(chosen) {
    current?.link.removeAttribute("aria-current");
    current = chosen;
    current.link.setAttribute("aria-current", "true");
  }
  function go(chosen) {
    if (!chosen) return;
    if (chosen.card.hidden) filter.choose("all");
    markCurrent(chosen);
    chosen.card.focus({ preventScroll: true });
    chosen.card.scrollIntoView();
    history.replaceState(null, "", `#${chosen.card.id}`);
  }
  function move(by) {
    const shown = entries.filter(({ card: card2 }) => !card2.hidden);
    go(shown[Math.max(0, shown.indexOf(current) + by)]);
  }
  var entryAt = (hash) => entries.find(({ card: card2 }) => `#${card2.id}` === hash);
  var zoom = () => zoomButton.setAttribute("aria-pressed", `${switchZoom()}`);
  var zoomButton = html(
    "button",
    { type: "button", "aria-pressed": false, click: zoom },
    "Zoom to targets"
  );
  document.body.append(
    masthead([
      ["j k", "next, previous"],
      ["w", "wrong clicks"],
      ["z", "zoom"]
    ]),
    html(
      "main",
      {},
      verdict(),
      timeline(),
      html(
        "div.columns",
        {},
        html(
          "aside",
          {},
          filter,
          html(
            "nav",
            { "aria-label": "Steps" },
            entries.map(({ link }) => link)
          ),
          zoomButton
        ),
        html(
          "div.cards",
          {},
          nothing,
          entries.map(({ card: card2 }) => card2)
        )
      )
    )
  );
  filter.choose("all");
  go(entryAt(location.hash));
  addEventListener("hashchange", () => go(entryAt(location.hash)));
  for (const each of entries) each.card.addEventListener("focusin", () => markCurrent(each));
  onKeys({
    j: () => move(1),
    k: () => move(-1),
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    w: () => filter.choose(filter.chosen === "wrong_click" ? "all" : "wrong_click"),
    z: zoom,
    t: switchTheme
  });
})();
