// The keyboard. A scene's `keys` maps sequences such as "W 2" to actions.

function keyName(event) {
  if (event.altKey || (event.shiftKey && event.key === "Enter")) return null;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + key;
}

class Keys {
  constructor(view) {
    this.view = view;
    this.typed = "";
    view.root.addEventListener("keydown", (event) => this.down(event));
  }

  down(event) {
    const { view } = this;
    const key = keyName(event);
    if (!key || event.isComposing) return;
    event.stopPropagation(); // or Lab would take it as a shortcut
    const control = event.target !== view.root && event.target.closest(CONTROLS);
    const functionKey = /^F\d+$/.test(key);
    if (key !== "Escape" && !functionKey) {
      if (event.target.matches(FIELDS) || view.scene.dialog) return;
      if (control && (key === "Enter" || key === "Space" || (key.startsWith("Arrow") && !control.matches("button")))) return;
    }
    const anywhere = (sequence) => sequence.split(" ").includes(key);
    if (key !== "Escape" && !Object.keys(view.scene.keys).some(anywhere) && !(view.link.waiting && key.length === 1)) return;
    event.preventDefault();
    if (event.repeat && view.link.waiting) return;
    view.link.whenIdle(() => this.press(key));
  }

  press(key) {
    const { view } = this;
    const { keys, dialog, felt } = view.scene;
    if (key === "Escape" && dialog) return view.act(dialog.dismiss);
    const begun = this.typed;
    this.typed = "";
    if (key === "Escape" && felt && (view.gestures.cancel() || view.gestures.scatter() || begun)) return;
    for (const sequence of begun ? [`${begun} ${key}`, key] : [key]) {
      if (keys[sequence]) return view.act(keys[sequence]);
      if (Object.keys(keys).some((each) => each.startsWith(`${sequence} `))) {
        this.typed = sequence;
        return view.gestures.pick(felt?.spots.find((spot) => spot.key === sequence && spot.movable)?.id ?? null);
      }
    }
    if (begun) view.gestures.cancel();
  }
}
