// What all the elements share: properties, a language, styles and a measured box.

/** @import { DicehallEvents, Messages } from "../../types/element.js" */

import "../locales/en/common.js";
import { html } from "./dom.js";
import { translator } from "./language.js";
import { prefersDark, setStyles } from "./styles.js";
import { theme } from "./theme.js";

/** The first column gives a width to an element that flex or grid sizes by its content. */
const boxStyle = `
:host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 48rem) 1fr; min-width: 0;
  height: min(90vh, 48rem); background: var(--dicehall-background, none); }
:host([hidden]) { display: none; }
.box { grid-area: 1 / 1 / 2 / 3; height: 100%; contain: size; }
dicehall-board { background: none; }
`;

/** These two came last of all that the scripts need. */
export const isTooOld = () => !globalThis.structuredClone || !globalThis.HTMLDialogElement;

// A server that renders a page may import this, and has no HTMLElement.
const Base = globalThis.HTMLElement ?? /** @type {never} */ (Object);

export class DicehallElement extends Base {
  t = translator();
  /** It holds all that is shown, and has `--box-width`, `--box-height`, `lang` and `dir`. */
  box = html("div", { class: "box" });

  #root;
  #shapes;
  /** @type {Messages | undefined} */
  #messages;
  #edition = "";
  #updates = 0;
  #languages = new MutationObserver(() => this.requestUpdate());
  #sizes = new ResizeObserver(([entry]) => entry && this.#measure(entry.contentRect));
  #scheme = prefersDark();

  /**
   * @param {object} options
   * @param {string[]} options.styles
   * @param {(width: number, height: number) => Record<string, boolean>} [options.shapes] The box's
   *   classes at a size in ems. They stand in for container queries.
   * @param {boolean} [options.delegatesFocus]
   */
  constructor({ styles, shapes, delegatesFocus }) {
    super();
    this.#shapes = shapes;
    this.#root = this.attachShadow({ mode: "open", delegatesFocus });
    this.#root.append(this.box);
    this.setStyles(styles);
  }

  get root() {
    return this.#root;
  }

  /** @returns {Messages | undefined} */
  get messages() {
    return this.#messages;
  }

  /** @param {Messages | string | null | undefined} messages */
  set messages(messages) {
    try {
      const given =
        (typeof messages === "string" ? JSON.parse(messages || "null") : messages) ?? undefined;
      if (given && typeof given !== "object") throw new TypeError("it is not an object");
      if (given?.language) Intl.getCanonicalLocales(given.language);
      this.#messages = given;
    } catch (error) {
      console.error(`<${this.localName}> cannot use its messages: ${error}`);
    }
    this.requestUpdate();
  }

  connectedCallback() {
    // What a page set before this script was loaded hides the class's own properties.
    for (const [name, value] of Object.entries(this)) {
      if (name in Object.getPrototypeOf(this) && Reflect.deleteProperty(this, name)) {
        Reflect.set(this, name, value);
      }
    }
    for (const each of hostsOf(this)) {
      this.#languages.observe(each.getRootNode(), { subtree: true, attributeFilter: ["lang"] });
    }
    this.#scheme.onchange = () => setStyles(this.#root);
    setStyles(this.#root);
    this.#measure({ width: this.box.clientWidth, height: this.box.clientHeight });
    this.#sizes.observe(this.box);
    this.requestUpdate();
  }

  disconnectedCallback() {
    this.#languages.disconnect();
    this.#sizes.disconnect();
    this.#scheme.onchange = null;
    this.requestUpdate();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "messages") this.messages = this.getAttribute(name);
    else this.requestUpdate();
  }

  /** The attributes and the connection have settled, and the words are loaded. */
  updatedCallback() {}

  /** The words have changed, and `t.fill` has written those that it can. */
  translatedCallback() {}

  /** @param {number} _width @param {number} _height */
  resizedCallback(_width, _height) {}

  /** Waits for every attribute, so that a token is never sent to the address of the one before. */
  async requestUpdate() {
    const { t, box } = this;
    const update = await ++this.#updates;
    if (update !== this.#updates) return;
    const nearest = hostsOf(this)
      .map((each) => each.closest("[lang]"))
      .find(Boolean);
    await t.choose(nearest?.getAttribute("lang") ?? "", this.#messages);
    if (update !== this.#updates) return;
    if (isTooOld()) return this.#refuse();
    if (t.edition !== this.#edition) {
      [this.#edition, box.lang, box.dir] = [t.edition, t.language, t.dir];
      t.fill(box);
      this.translatedCallback();
    }
    this.updatedCallback();
  }

  /** @param {string[]} styles */
  setStyles(styles) {
    setStyles(this.#root, [theme, boxStyle, ...styles]);
  }

  /** @type {<Type extends keyof DicehallEvents>(type: Type, detail: DicehallEvents[Type]["detail"]) => void} */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #refuse() {
    const message = this.t("error.tooOld");
    if (!this.isConnected || this.box.firstChild?.textContent === message) return;
    [this.box.lang, this.box.dir] = [this.t.language, this.t.dir];
    this.box.replaceChildren(
      html("p", { role: "alert" }, message),
      html("button", { onclick: () => location.reload() }, this.t("error.retry")),
    );
    this.emit("dicehall-error", { reason: "OLD_BROWSER", message });
  }

  /** @param {{width: number, height: number}} size */
  #measure({ width, height }) {
    const { box } = this;
    const em = Number.parseFloat(getComputedStyle(box).fontSize);
    box.style.setProperty("--box-width", `${width}px`);
    box.style.setProperty("--box-height", `${height}px`);
    for (const [name, holds] of Object.entries(this.#shapes?.(width / em, height / em) ?? {})) {
      box.classList.toggle(name, holds);
    }
    this.resizedCallback(width, height);
  }
}

/** An element that calls the service at its `address`, with its `token`. */
export class ServiceElement extends DicehallElement {
  /** @type {string | undefined} */
  #token;

  /** It is a secret, so it is never written to the attribute, where the page's tools would copy it. */
  get token() {
    return this.#token ?? "";
  }

  set token(token) {
    this.#token = token?.toString().trim();
    this.requestUpdate();
  }

  /** An empty token counts, since it says that one will follow. */
  get hasToken() {
    return this.#token !== undefined;
  }

  get serviceAddress() {
    return this.getAttribute("address") || location.origin;
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "token") this.#token = this.getAttribute(name)?.trim();
    super.attributeChangedCallback(name);
  }
}

/** An element, and the host of each shadow root that it is in. @type {(element: Element) => Element[]} */
function hostsOf(element) {
  const root = element.getRootNode();
  return [element, ...(root instanceof ShadowRoot ? hostsOf(root.host) : [])];
}

/**
 * Gives each attribute a property, unless the class has one. The first copy of a script wins.
 * @param {string} tag
 * @param {CustomElementConstructor & {observedAttributes: string[]}} type
 */
export function define(tag, type) {
  for (const name of type.observedAttributes) {
    const property = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    if (property in type.prototype) continue;
    Object.defineProperty(type.prototype, property, {
      get() {
        return this.getAttribute(name) ?? "";
      },
      set(value) {
        reflect(this, name, value);
      },
    });
  }
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, type);
}

/** @type {(element: Element, name: string, value: unknown) => void} */
export function reflect(element, name, value) {
  if (value === undefined || value === null) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}
