// Uses a control with the events that a user's mouse and keyboard would bring about.
import { controls, editable } from "./look.ts";
import { elementAt, moveTo, placeOf } from "./pointer.ts";
import { dismiss, invoke } from "./popover.ts";
import type { Page, Remarks } from "./window.ts";

export interface Action {
  verb: "mount" | "wait" | "point" | "fill" | "click" | "press" | "leave";
  id: number;
  // What to fill in, the key to press, or the place to point at, which is empty for none.
  value: string;
}

// breathe lets the page draw between two events.
export async function act(window: Page, { verb, id, value }: Action, remarks: Remarks, breathe: () => Promise<void>): Promise<void> {
  if (verb === "point") return moveTo(window, value ? elementAt(window, value) : null);
  let element = controls[id] as HTMLInputElement;
  if (verb === "click" || verb === "fill") {
    const place = placeOf(element);
    moveTo(window, element);
    await breathe();
    if (!element.isConnected) element = elementAt(window, place) as HTMLInputElement;
    dismiss(window.document, element);
  }
  const loud = { bubbles: true, cancelable: true, composed: true };
  const key = (type: string, name: string): boolean => {
    const keyCode = { Enter: 13, Escape: 27, Tab: 9 }[name] ?? 0;
    const event = new window.KeyboardEvent(type, { ...loud, key: name, code: name, keyCode });
    return element.dispatchEvent(Object.assign(event, { charCode: type === "keypress" ? keyCode : 0 }));
  };
  const mouse = (name: string): boolean => {
    element.dispatchEvent(new window.PointerEvent(`pointer${name}`, { ...loud, pointerType: "mouse" }));
    return element.dispatchEvent(new window.MouseEvent(`mouse${name}`, loud));
  };
  const focus = async (): Promise<void> => {
    if (window.document.activeElement === element) return;
    (window.document.activeElement as HTMLElement | null)?.blur();
    element.focus();
    await breathe();
  };
  const noteInvalid = (form: HTMLFormElement | null): void => {
    const invalid = form && !form.noValidate && [...form.querySelectorAll<HTMLInputElement>("input, select, textarea")].find((field) => !field.checkValidity());
    if (invalid) remarks.refused = `the form is not submitted, since ${JSON.stringify(invalid.value)} is not valid in one of its fields`;
  };

  switch (verb) {
    case "leave":
      element.blur();
      break;
    case "click":
      if (mouse("down")) await focus();
      mouse("up");
      if (element.type === "submit") noteInvalid(element.form);
      if (element.dispatchEvent(new window.MouseEvent("click", { ...loud, detail: 1 }))) invoke(element);
      break;
    case "fill": {
      await focus();
      const typed = element.localName !== "select";
      if (typed) key("keydown", value.at(-1) ?? "Backspace");
      const kept = element.maxLength > 0 && element.type !== "number" ? value.slice(0, element.maxLength) : value;
      // React watches the element's own setter, and would take the value for one that it had set itself.
      Reflect.set(Object.getPrototypeOf(element), editable(element) ? "textContent" : "value", kept, element);
      element.dispatchEvent(new window.InputEvent("input", { bubbles: true, inputType: "insertText", data: value }));
      element.dispatchEvent(new window.Event("change", { bubbles: true }));
      await breathe();
      if (typed) key("keyup", value.at(-1) ?? "Backspace");
      break;
    }
    case "press": {
      await focus();
      const { form } = element;
      const allowed = key("keydown", value);
      if (allowed && value === "Escape") dismiss(window.document);
      if (allowed && value === "Enter" && key("keypress", value) && form && element.localName === "input") {
        const inside = [...form.querySelectorAll<HTMLInputElement>("button, input")];
        const button = inside.find((control) => control.type === "submit");
        noteInvalid(form);
        if (button) button.click();
        else if (inside.filter((control) => !/^(button|reset|checkbox|radio|hidden)$/.test(control.type)).length === 1) form.requestSubmit();
      }
      key("keyup", value);
    }
  }
}
