// Keeps Python's data folder in the browser.

export class Keeper {
  constructor(pyodide) {
    this.pyodide = pyodide;
  }

  async around(work) {
    work();
  }
}
