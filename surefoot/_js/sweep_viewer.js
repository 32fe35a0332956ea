// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/viewer/content.ts
  var parsed = JSON.parse(document.getElementById("content").textContent);
  var sweepContent = parsed;

  // js/src/viewer/address.ts
  var settings = new URLSearchParams(location.search);
  var setting = (name) => settings.get(name) ?? "";
  function setSetting(name, value) {
    if (value === setting(name)) return;
    if (value) settings.set(name, value);
    else settings.delete(name);
    replaceAddress(location.hash);
    for (const link of document.querySelectorAll("a[data-page]"))
      link.setAttribute("href", withSettings(link.dataset.page));
  }
  var withSettings = (page) => settings.size ? `${page}?${settings}` : page;
  function replaceAddress(hash) {
    try {
      history.replaceState(null, "", withSettings(location.pathname) + hash);
    } catch {
    }
  }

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
    skipped: "idle",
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
  var counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  var duration = (ms) => Math.abs(ms) < 1e3 ? `${Math.round(ms)} ms` : `${(ms / 1e3).toFixed(ms < 1e4 ? 2 : 1)} s`;
  var dateOf = (when) => new Date(when).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "medium" });
  function facts(pairs) {
    const given = pairs.filter(([, text]) => text);
    const entry = ([label, text]) => [html("dt", {}, label), html("dd", {}, text)];
    return given.length > 0 && html("dl.facts", {}, given.map(entry));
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
      const number = count !== void 0 && [" ", html("b", {}, count.toLocaleString("en"))];
      group.append(html("button", attributes, label, number));
    }
    return group;
  }
  function switchTheme() {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
    setSetting("theme", root.style.colorScheme);
  }
  if (/^(light|dark)$/.test(setting("theme")))
    document.documentElement.style.colorScheme = setting("theme");
  var whenNeared = /* @__PURE__ */ new WeakMap();
  var neared = new IntersectionObserver(
    (all) => {
      for (const { target } of all.filter((each) => each.isIntersecting)) {
        neared.unobserve(target);
        whenNeared.get(target)?.();
        whenNeared.delete(target);
      }
    },
    { rootMargin: "1200px" }
  );
  function masthead(keys, wayBack) {
    const hint = ([key, meaning]) => html("span", {}, html("kbd", {}, key), meaning);
    return html(
      "div.masthead",
      {},
      html("span.brand", {}, icon("good"), "Surefoot"),
      wayBack,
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

  // js/src/viewer/sweepPictures.ts
  var MARGIN = 4;
  var mark = (kind, { x, y, width, height }) => svg(`rect.${kind}`, {
    x: x - MARGIN,
    y: y - MARGIN,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN
  });
  function bandsOf({ file, size, side }, rows) {
    let top = 0;
    return rows.map(({ height, [side]: from }) => {
      const place = { y: top, width: size.width, height };
      top += height;
      const viewBox = `0 ${from} ${size.width} ${height}`;
      return from !== null && svg("svg", { ...place, viewBox }, svg("image", { href: file, ...size }));
    });
  }
  function alignedY(y, rows) {
    let moved = 0;
    for (const { currentY, height } of rows) {
      if (currentY === null) moved += height;
      else if (currentY + height > y) break;
    }
    return y + moved;
  }
  function markedPictures(view) {
    const { alignment, size } = view;
    const rows = alignment?.rows ?? [{ baselineY: null, currentY: 0, height: size.height }];
    const width = Math.max(size.width, alignment?.baselineSize.width ?? 0);
    const height = rows.reduce((sum, band) => sum + band.height, 0);
    const changes = alignment?.changes ?? [];
    const overflow = view.overflow && { ...view.overflow, y: alignedY(view.overflow.y, rows) };
    const places = [...overflow ? [overflow] : [], ...changes];
    const edge = Number.parseInt(view.viewport, 10);
    const caption = alignment ? "Current" : "Screenshot";
    const drawings = [{ caption, file: view.screenshot, size, side: "currentY" }];
    if (alignment && view.baseline) {
      const size2 = alignment.baselineSize;
      drawings.unshift({ caption: "Baseline", file: view.baseline, size: size2, side: "baselineY" });
    }
    const canvases = drawings.map(
      (drawing) => svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": drawing.caption },
        bandsOf(drawing, rows),
        changes.map((box) => mark("change", box)),
        overflow && drawing.side === "currentY" && [
          mark("overflow", overflow),
          svg("line.edge", { x1: edge, x2: edge, y2: height })
        ]
      )
    );
    const link = (file, text) => html("a", { href: file }, text);
    const frames = canvases.map((canvas) => html("div.frame", { tabindex: 0 }, canvas));
    const pictures = html(
      "div.pictures",
      {},
      drawings.map(
        ({ file, caption: caption2 }, at) => html("figure", {}, html("figcaption", {}, link(file, caption2)), frames[at])
      )
    );
    let shown = 0;
    function show(index) {
      shown = index % (places.length || 1);
      const box = places[shown];
      const scale = canvases[0].getBoundingClientRect().width / width;
      const centered = (start, length, room) => start * scale - Math.max(20, (room - length * scale) / 2);
      for (const frame of box ? frames : []) {
        const left = centered(box.x, box.width, frame.clientWidth);
        frame.scrollTo(left, centered(box.y, box.height, frame.clientHeight));
      }
    }
    for (const frame of frames) {
      frame.addEventListener("scroll", () => {
        for (const other of frames) {
          const apart = [other.scrollLeft - frame.scrollLeft, other.scrollTop - frame.scrollTop];
          if (Math.hypot(...apart) > 1) other.scrollTo(frame.scrollLeft, frame.scrollTop);
        }
      });
    }
    new ResizeObserver(() => show(shown)).observe(canvases[0]);
    const button = (text, click) => html("button", { type: "button", click }, text);
    const zoom = button("Full size", () => {
      zoom.textContent = pictures.classList.toggle("full") ? "Fit" : "Full size";
    });
    const tools = html(
      "p.tools",
      {},
      alignment && html("span", {}, counted(changes.length, "changed region")),
      places.length > 1 && button("Next mark", () => show(shown + 1)),
      zoom
    );
    const difference = view.difference && html(
      "details.difference",
      {},
      html("summary", {}, "Each pixel that differs, not aligned"),
      html("img", { loading: "lazy", src: view.difference, alt: "Difference" })
    );
    return html("div", {}, pictures, tools, difference);
  }

  // js/src/viewer/sweep.ts
  var MOST_OPEN = 10;
  var RANK = { failed: 0, error: 1, passed: 2 };
  var FILTERS = {
    all: "All",
    failed: "Failed",
    error: "Errors",
    warned: "Warnings",
    passed: "Passed"
  };
  var isWarned = (route) => route.warnings.length > 0;
  var rankOf = (route) => 2 * RANK[route.verdict] - +isWarned(route);
  var routes = sweepContent.results.toSorted((a, b) => rankOf(a) - rankOf(b));
  var having = (key) => routes.filter(
    (route) => key === "warned" ? isWarned(route) : key === "all" || route.verdict === key
  );
  var sentence = (clause) => `${clause[0].toUpperCase()}${clause.slice(1)}.`;
  var image = (file, alt) => html("img", { loading: "lazy", src: file, alt });
  function viewSection(route, viewport) {
    const view = route.views.find((each) => each.viewport === viewport);
    const row = (check) => html(
      "li",
      {},
      icon(toneOfCheck(check)),
      html("b", {}, check.kind),
      html("span", {}, sentence(check.seen))
    );
    return html(
      `section.${view?.baseline ? "compared" : "single"}`,
      {},
      html(
        "div",
        {},
        html("h4", {}, viewport),
        html("ul.checks", {}, route.checks.filter((check) => check.viewport === viewport).map(row))
      ),
      view && markedPictures(view)
    );
  }
  function routeBody(route) {
    const viewports = [...new Set(route.checks.map((check) => check.viewport))];
    return html(
      "div.evidence",
      {},
      facts([
        ["URL", route.url],
        ["Linked from", route.linkedFrom.join(", ")],
        ["Link text", route.linkTexts.map((text) => `"${text}"`).join(", ")],
        ...route.notes.map((note) => ["Note", note]),
        ["A model's note", route.triage]
      ]),
      viewports.map((viewport) => viewSection(route, viewport))
    );
  }
  function routeRow(route, index) {
    const tone = toneOf(route.verdict);
    const kinds = new Set(route.checks.filter((check) => !check.holds).map((check) => check.kind));
    const title = html(
      "h3",
      {},
      route.name,
      [...kinds].map((kind) => chip(tone, kind)),
      route.warnings.map(({ kind }) => chip("warn", kind))
    );
    const summary = html(
      "summary.result",
      {},
      icon(tone, route.verdict),
      html(
        "div",
        {},
        title,
        route.reason && html("p", {}, route.reason),
        route.warnings.map(({ seen }) => html("p", {}, `Warning: ${seen}.`))
      ),
      html("span.thumb", {}, route.views.length > 0 && image(route.views[0].screenshot, "")),
      html("span.time", {}, duration(route.durationMs))
    );
    const row = html("details", {}, summary);
    const fill2 = () => row.children.length === 1 && row.append(routeBody(route));
    row.addEventListener("toggle", fill2);
    row.open = tone !== "good" && index < MOST_OPEN;
    if (row.open) fill2();
    return row;
  }
  function heading() {
    const tone = toneOf(sweepContent.verdict);
    const share = (key) => having(key).length > 0 && html(`i.${toneOf(key)}`, { style: { flexGrow: having(key).length } });
    const figures = [
      sweepContent.url,
      sweepContent.browser,
      duration(sweepContent.durationMs),
      dateOf(sweepContent.generatedAt)
    ];
    return html(
      "header.verdict",
      {},
      html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), sweepContent.verdict), " ", sweepContent.tally),
      html(
        "p.figures",
        {},
        figures.map((figure) => html("span", {}, figure))
      ),
      html("div.shares", {}, ["passed", "error", "failed"].map(share))
    );
  }
  var skipped = html(
    "details.card.repeats",
    {},
    html("summary", {}, `${counted(sweepContent.skipped.length, "link")} not followed`),
    facts(sweepContent.skipped.map((link) => [link.path, link.why]))
  );
  var list = html("div.card.results", {});
  var filter = filters(
    Object.entries(FILTERS).map(([key, label]) => [key, label, having(key).length]),
    (key) => {
      list.replaceChildren(...having(key).map(routeRow));
      list.hidden = list.children.length === 0;
    }
  );
  document.body.append(
    masthead([]),
    html("main", {}, heading(), filter, list, sweepContent.skipped.length > 0 && skipped)
  );
  filter.choose("all");
  onKeys({ t: switchTheme });
})();
