package dicehall

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = time.Second
)

// retries paces the attempts at one call.
type retries struct {
	perAttempt time.Duration
	deadline   time.Time
	endless    bool // A stream has started, so the deadline no longer counts.
	once       bool // There is to be no second attempt.
	pause      time.Duration
	answer     *Error // The last failure that a replica reported.
}

func newRetries(timeout time.Duration) retries {
	// A third leaves time for other replicas when one hangs.
	return retries{perAttempt: timeout / 3, deadline: time.Now().Add(timeout), pause: firstPause}
}

func (r *retries) attemptTimeout() time.Duration {
	if r.endless {
		return r.perAttempt
	}
	return min(r.perAttempt, time.Until(r.deadline))
}

// pauseAfter waits for the next attempt. If there is to be none, it returns the call's error.
func (r *retries) pauseAfter(ctx context.Context, failure *Error) *Error {
	// A stream that has started has the right address, so a proxy's refusal will pass.
	if r.once || !failure.transient() && !(r.endless && failure.foreign) {
		return failure
	}
	if !failure.unanswered {
		r.answer = failure
	}
	pause := r.pause/2 + rand.N(r.pause/2)
	r.pause = min(2*r.pause, longestPause)
	if !r.endless && pause >= time.Until(r.deadline) {
		// What a replica said tells more than a last attempt that ran out of time.
		return cmp.Or(r.answer, failure)
	}
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return interrupted(ctx)
	}
}
