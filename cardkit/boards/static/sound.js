// Sounds, synthesised here. Each is a list of [semitones from A440, start, length], in seconds.

const SOUNDS = {
  card: [[3, 0, 0.07]],
  refused: [[-19, 0, 0.18]],
  won: [[3, 0, 0.14], [7, 0.13, 0.14], [10, 0.26, 0.14], [15, 0.39, 0.5]],
  tune: [[-2, 0, 0.2], [3, 0.18, 0.2], [7, 0.36, 0.2], [5, 0.54, 0.2], [10, 0.72, 0.2], [15, 0.9, 0.6]],
};

function playSound(name, look) {
  if (!look.sound) return;
  const audio = (window.cardkitAudio ??= new AudioContext());
  audio.resume();
  for (const [note, start, length] of SOUNDS[name]) {
    const frequency = 440 * 2 ** ((note + (name === "card" ? look.pitch : 0)) / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    const at = audio.currentTime + start;
    fade.gain.setValueAtTime(0.18, at);
    fade.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
