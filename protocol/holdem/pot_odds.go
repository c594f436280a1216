package holdem

// ComputePotOdds returns the share of the pot that a call must win to break even. It excludes opponents' chips
// that the seat cannot match.
func (v View) ComputePotOdds() float64 {
	totalAfterCall := v.Players[v.Seat].Total + v.Legal.Call
	winnable := v.Legal.Call
	for seat := range v.Players {
		winnable += min(v.Players[seat].Total, totalAfterCall)
	}
	return float64(v.Legal.Call) / float64(max(winnable, 1))
}
