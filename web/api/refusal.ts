/** Input that cannot be used: where it is, and why. */
export class Refusal extends Error {
  readonly place: string;
  override readonly cause: string;

  constructor(place: string, cause: string) {
    super(place ? `${place}: ${cause}` : cause);
    this.name = "Refusal";
    this.place = place;
    this.cause = cause;
  }
}
