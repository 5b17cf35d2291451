import { element } from "./dom.js";

/** Shows a long list one page at a time, so that the document stays small however long the list is. */
export class Pager<T> {
  readonly controls: HTMLElement;
  private readonly position = element("span", { role: "status" });
  private readonly previous: HTMLButtonElement;
  private readonly next: HTMLButtonElement;
  private items: readonly T[] = [];
  private start = 0;

  constructor(
    noun: string,
    private readonly pageSize: number,
    private readonly draw: (page: readonly T[]) => void,
  ) {
    const button = (label: string, sign: string, step: number): HTMLButtonElement =>
      element("button", { ariaLabel: `${label} ${noun}`, onclick: () => this.turnTo(this.start + step) }, sign);
    this.previous = button("Previous", "‹", -pageSize);
    this.next = button("Next", "›", pageSize);
    this.controls = element("div", { className: "pager" }, this.previous, this.position, this.next);
  }

  show(items: readonly T[]): void {
    this.items = items;
    this.turnTo(0);
  }

  /** Turns to the page that holds the item, if it is in the list. */
  reveal(item: T): void {
    const index = this.items.indexOf(item);
    const start = index - (index % this.pageSize);
    if (index >= 0 && start !== this.start) this.turnTo(start);
  }

  /** The item `step` places after this one. */
  beside(item: T, step: number): T | undefined {
    return this.items[this.items.indexOf(item) + step];
  }

  private turnTo(start: number): void {
    const total = this.items.length;
    if (start < 0 || (start > 0 && start >= total)) return;
    const end = Math.min(total, start + this.pageSize);
    this.start = start;
    this.controls.hidden = total <= this.pageSize;
    this.position.textContent = `${start + 1}–${end} of ${total}`;
    // A disabled button would drop the keyboard's focus.
    this.previous.ariaDisabled = String(start === 0);
    this.next.ariaDisabled = String(end === total);
    this.draw(this.items.slice(start, end));
  }
}
