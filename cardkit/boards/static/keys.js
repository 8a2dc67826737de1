// The keyboard. A scene's `keys` maps sequences such as "W 2" to actions.

const TABLE_KEY = /^(.|Space|Enter|Delete|Backspace|Home|End|Arrow\w+|Ctrl\+[ZY])$/;
const passesDialogs = (key) => /^(Escape|F\d+)$/.test(key);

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
    const { link, scene } = this.view;
    const key = keyName(event);
    if (!key || event.isComposing) return;
    event.stopPropagation(); // or Lab would take it as a shortcut
    const taken = this.takes(key, event.target);
    if (!event.repeat) this.repeats = taken; // a key held on a dialog's button must not go on to play
    if (!taken) return;
    event.preventDefault();
    if (event.repeat && (link.waiting || !this.repeats)) return;
    if (key === "Escape" && scene.dialog) this.escaped = scene;
    link.whenIdle(() => this.press(key));
  }

  /** Whether a key is the board's, rather than the browser's. One typed ahead is meant for a scene still to come. */
  takes(key, target) {
    const { root, link, scene } = this.view;
    const offered = Object.keys(scene.keys).some((sequence) => sequence.split(" ").includes(key));
    if (passesDialogs(key)) return offered || key === "Escape";
    const ahead = link.waiting && (scene.felt ? TABLE_KEY.test(key) : key.length === 1);
    if (this.escaped === scene && !link.silent) return ahead; // the dialog that has the focus is closing
    if (target.matches(FIELDS)) return false;
    const control = target !== root && target.closest(CONTROLS);
    if (control && (key === "Enter" || key === "Space" || (key.startsWith("Arrow") && !control.matches("button")))) return false;
    return scene.dialog ? ahead && link.byHand : offered || ahead;
  }

  press(key) {
    const { view } = this;
    const { keys, dialog, felt } = view.scene;
    if (dialog && !passesDialogs(key)) return;
    if (dialog && key === "Escape") return view.act(dialog.dismiss);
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
