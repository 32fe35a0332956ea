// Generated from js/src by `npm run build`. Do not edit.
(() => {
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
  var linkTo = (page) => ({ href: withSettings(page), "data-page": page });

  // js/src/viewer/content.ts
  var parsed = JSON.parse(document.getElementById("content").textContent);
  var suiteContent = parsed;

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
  var toneOf = (status2) => TONES[status2];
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

  // js/src/viewer/suite.ts
  var BATCH = 100;
  var MOST_DOTS = 12;
  var MOST_REPEATS_OPEN = 12;
  var RANK = { failed: 0, error: 1, passed: 2 };
  var rows = suiteContent.rows.toSorted((a, b) => RANK[a.verdict] - RANK[b.verdict]);
  var FILTERS = {
    all: ["All", () => true],
    failed: ["Failed", (row) => row.verdict === "failed"],
    error: ["Errors", (row) => row.verdict === "error"],
    passed: ["Passed", (row) => row.verdict === "passed"],
    wrong_click: ["Wrong clicks", (row) => row.wrongClick],
    caveats: ["Caveats", (row) => row.caveats]
  };
  var countOf = (key) => rows.filter(FILTERS[key][1]).length;
  function searchable(row) {
    row.text ??= [row.name, row.reason, row.cause, row.source, row.tags, row.caveats].join(" ").toLowerCase();
    return row.text;
  }
  function resultRow(row) {
    const tone = toneOf(row.verdict);
    const steps = row.steps ?? [];
    const dots = steps.length <= MOST_DOTS && steps.map((status2) => html(`i.${toneOf(status2)}`, {}));
    return html(
      "li.result",
      {},
      icon(tone, row.verdict),
      html(
        "div",
        {},
        html(
          "h3",
          {},
          html(row.link ? "a" : "span", row.link ? linkTo(row.link) : {}, row.name ?? "(no name)"),
          tone !== "good" && chip(tone, row.verdict),
          [...new Set(row.catches)].map((title) => chip("catch", `${title.toLowerCase()} caught`)),
          row.tags?.map((tag) => chip("idle", tag))
        ),
        row.reason && html("p", {}, row.reason),
        facts([
          ...row.cause ? [row.cause] : [],
          ...row.caveats ?? [],
          ...row.note ? [row.note] : []
        ])
      ),
      html(
        "span.dots",
        { title: counted(steps.length, "step") },
        dots || counted(steps.length, "step")
      ),
      html("span.time", {}, duration(row.ms ?? 0))
    );
  }
  function repeats() {
    const cells = (tag, texts) => texts.map((text) => html(tag, {}, text));
    const line = (texts) => html(texts[1] === "flaky" ? "tr.flaky" : "tr", {}, cells("td", texts));
    const flaky = suiteContent.repeats.filter((texts) => texts[1] === "flaky").length;
    const title = `${counted(suiteContent.repeats.length, "repeated scenario")}, ${flaky} flaky`;
    const head = html("thead", {}, html("tr", {}, cells("th", suiteContent.repeatColumns)));
    const table = html("table", {}, head, html("tbody", {}, suiteContent.repeats.map(line)));
    return html(
      "details.card.repeats",
      { open: suiteContent.repeats.length <= MOST_REPEATS_OPEN ? "" : null },
      html("summary", {}, title),
      html("div", { tabindex: 0 }, table)
    );
  }
  var list = html("ol.card.results", {});
  var status = html("p.status", { role: "status" });
  var more = html("button.more", { type: "button", click: drawMore }, "Show more");
  var search = html("input", {
    type: "search",
    placeholder: "Search names, reasons and tags",
    "aria-label": "Search",
    input: refresh
  });
  var filter = filters(
    Object.entries(FILTERS).map(([key, [label]]) => [key, label, countOf(key)]),
    refresh
  );
  var matches = [];
  function drawMore() {
    const drawn = list.children.length;
    list.append(...matches.slice(drawn, drawn + BATCH).map(resultRow));
    const shown = list.children.length;
    list.hidden = shown === 0;
    more.hidden = shown === matches.length;
    const total = counted(matches.length, "result");
    status.textContent = more.hidden ? total : `The first ${shown.toLocaleString("en")} of ${total}`;
  }
  function refresh() {
    setSetting("filter", filter.chosen);
    setSetting("search", search.value);
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = FILTERS[filter.chosen][1];
    matches = rows.filter((row) => fits(row) && terms.every((t) => searchable(row).includes(t)));
    list.replaceChildren();
    drawMore();
  }
  function moveFocus(by) {
    const links = [...list.querySelectorAll("a")];
    links[Math.max(0, links.indexOf(document.activeElement) + by)]?.focus();
  }
  function heading() {
    const complete = suiteContent.finished && rows.length > 0;
    const worst = countOf("failed") ? "failed" : countOf("error") || !complete ? "error" : "passed";
    const share = (key) => countOf(key) > 0 && html(`i.${toneOf(key)}`, { style: { flexGrow: countOf(key) } });
    const time = rows.reduce((sum, row) => sum + (row.ms ?? 0), 0);
    const figures = [counted(rows.length, "run"), duration(time), dateOf(suiteContent.generatedAt)];
    const tone = toneOf(worst);
    return html(
      "header.verdict",
      {},
      html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), worst), " ", suiteContent.tally),
      html(
        "p.figures",
        {},
        figures.map((figure) => html("span", {}, figure))
      ),
      html("div.shares", {}, ["passed", "error", "failed"].map(share)),
      !suiteContent.finished && html(
        "div.notice.warn",
        {},
        "This suite has no report, so it did not finish. These are the runs stored in its folder."
      )
    );
  }
  document.body.append(
    masthead([
      ["j k", "next, previous"],
      ["/", "search"]
    ]),
    html(
      "main",
      {},
      heading(),
      suiteContent.repeats.length > 0 && repeats(),
      html("div.controls", {}, filter, search),
      list,
      html("footer", {}, status, more)
    )
  );
  search.value = setting("search");
  filter.choose(Object.hasOwn(FILTERS, setting("filter")) ? setting("filter") : "all");
  onKeys({
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    "/": () => search.focus(),
    t: switchTheme
  });
})();
