package arena

// The parts of the excitement score, which add up to at most 100.
const (
	LeadChangePoints     = 8
	MaxLeadChangePoints  = 40
	CalledAllInPoints    = 10
	MaxCalledAllInPoints = 30
	// MaxComebackPoints is scaled by the share of its starting stack that the winner had lost at its worst.
	MaxComebackPoints = 30
	// LeadPercent is how far above its starting stack a seat must be to lead, so
	// that passing the blinds back and forth changes no lead.
	LeadPercent = 5
)

// ComputeExcitement scores a match from 0 to 100 for lead changes, called all-ins and
// the winner's comeback.
func (r Replay) ComputeExcitement() int {
	if len(r.Events) == 0 {
		return 0
	}
	start := r.Events[0].Stacks
	lowest, last := start, start
	leader, leadChanges, calledAllIns := -1, 0, 0
	allIn := false
	for _, event := range r.Events {
		if event.Type == ActionEvent {
			allIn = allIn || event.AllIn
		}
		if event.Type != ResultEvent {
			continue
		}
		if allIn && event.EndedBy == EndedByShowdown {
			calledAllIns++
		}
		allIn, last = false, event.StacksAfter
		for seat, stack := range last {
			lowest[seat] = min(lowest[seat], stack)
			if seat != leader && 100*stack >= (100+LeadPercent)*start[seat] {
				if leader >= 0 {
					leadChanges++
				}
				leader = seat
			}
		}
	}
	score := min(leadChanges*LeadChangePoints, MaxLeadChangePoints) + min(calledAllIns*CalledAllInPoints, MaxCalledAllInPoints)
	for seat, stack := range last {
		if stack > start[seat] {
			score += (MaxComebackPoints*(start[seat]-lowest[seat]) + start[seat]/2) / start[seat]
		}
	}
	return score
}
