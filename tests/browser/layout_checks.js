// What is wrong with how a page is laid out, as sentences. Each check is a method.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const named = (element) => element.outerHTML.slice(0, 90);
  const style = (element) => getComputedStyle(element);

  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const isOnlyReadAloud = (element) => ancestors(element).some((it) => style(it).clipPath !== "none");
  const isDrawn = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !isOnlyReadAloud(element);
  const drawn = (selector) => all(selector).filter(isDrawn);

  /** The window, and every box that would cut this element off. */
  const frames = (element) => [
    { left: 0, top: 0, right: innerWidth, bottom: innerHeight },
    ...ancestors(element.parentElement).filter((it) => style(it).overflow !== "visible").map(box),
  ];
  const beyond = (inner, outer) =>
    Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom);
  const overlap = (one, other) =>
    Math.min(
      Math.min(one.right, other.right) - Math.max(one.left, other.left),
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top),
    );

  const unclipped = (element) =>
    frames(element).reduce(
      (part, frame) => ({
        left: Math.max(part.left, frame.left),
        top: Math.max(part.top, frame.top),
        right: Math.min(part.right, frame.right),
        bottom: Math.min(part.bottom, frame.bottom),
      }),
      box(element),
    );

  function texts(selector) {
    return drawn(`:is(${selector}), :is(${selector}) *`).flatMap((element) =>
      [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()),
    );
  }

  return {
    scrolling() {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return scrollWidth > innerWidth || scrollHeight > innerHeight ? ["The page scrolls."] : [];
    },

    /** Each selector must match something, and all that it matches must be whole and uncovered. */
    outOfView(selectors) {
      return selectors.flatMap((selector) => {
        if (!drawn(selector).length) return [`Nothing shows for ${selector}.`];
        return drawn(selector).flatMap((element) => {
          const { left, top, height } = box(element);
          const cut = frames(element).some((frame) => beyond(box(element), frame) > 1);
          const onTop = document.elementFromPoint(left + Math.min(20, box(element).width / 2), top + height / 2);
          if (cut) return [`Cut off: ${named(element)}`];
          return element.contains(onTop) ? [] : [`Covered: ${named(element)} by ${named(onTop)}`];
        });
      });
    },

    cutOff(selector) {
      const cut = drawn(selector).filter((it) => it.scrollHeight > it.clientHeight);
      return cut.map((it) => `Words are cut off in ${named(it)}`);
    },

    overlapping(selector) {
      const found = drawn(selector);
      const parts = found.map(unclipped);
      return found.flatMap((one, place) =>
        found
          .slice(0, place)
          .filter((_, other) => overlap(parts[place], parts[other]) >= 1)
          .map((other) => `${named(one)} overlaps ${named(other)}`),
      );
    },

    smallTargets(selector) {
      const small = drawn(selector).filter((it) => Math.min(box(it).width, box(it).height) < 43.9);
      return small.map((it) => `Under 44 px: ${named(it)}`);
    },

    /** Words that a style sheet adds count too. A size of nothing is a word that is left out. */
    smallWords([selector, least]) {
      const written = texts(selector).map((node) => [node.data, style(node.parentElement)]);
      const added = drawn(`:is(${selector}) *`)
        .flatMap((it) => ["::before", "::after"].map((part) => getComputedStyle(it, part)))
        .filter(({ content }) => !["none", "normal", '""'].includes(content))
        .map((it) => [it.content, it]);
      return [...written, ...added]
        .filter(([, { fontSize }]) => 0 < parseFloat(fontSize) && parseFloat(fontSize) < least)
        .map(([text, { fontSize }]) => `${text.trim()} is ${fontSize}`);
    },

    brokenWords(selector) {
      return texts(selector).flatMap((node) =>
        [...node.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          const { writingMode } = style(node.parentElement);
          const lines = [...range.getClientRects()].map((it) => (writingMode.startsWith("v") ? it.x : it.y));
          return Math.max(...lines) - Math.min(...lines) > 2 ? [`${word} breaks across lines.`] : [];
        }),
      );
    },
  };
})()
