/** An edit that is not made. The message gives the reason, in the user's terms. */
export class Refusal extends Error {}
