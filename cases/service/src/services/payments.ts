/** Either call may take seconds, and may reject. */
export interface PaymentGateway {
  /** Resolves to the id of the charge. */
  charge(userId: string, cents: number): Promise<string>;
  refund(chargeId: string): Promise<void>;
}
