declare module "phe" {
  const phe: {
    cardCode(rank: string, suit: string): number;
    /** A lower value is a stronger hand. */
    evaluateCardCodes(codes: number[]): number;
  };
  export default phe;
}
