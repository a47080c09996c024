package dicehall;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Deadline;
import io.grpc.Status.Code;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;

/** The attempts at one call: when to try again, and for how long. */
final class Attempts {
  private static final long FIRST_PAUSE_MS = 50;
  private static final long LONGEST_PAUSE_MS = 1_000;

  private final Connection connection;
  private final Context caller;
  private Deadline deadline;
  private long pauseMs = FIRST_PAUSE_MS;
  private DicehallException answer;

  /** They end after the client's timeout, or at the caller's own deadline if it is not null. */
  Attempts(Connection connection, Context caller, Deadline own) {
    this.connection = connection;
    this.caller = caller;
    Deadline timeout = Deadline.after(connection.timeoutNanos, NANOSECONDS);
    deadline = own == null ? timeout : timeout.minimum(own);
  }

  /** A third of the timeout leaves time for other replicas when one hangs. */
  Deadline nextDeadline(boolean slow) {
    Deadline share = Deadline.after(connection.timeoutNanos / (slow ? 1 : 3), NANOSECONDS);
    return deadline == null ? share : share.minimum(deadline);
  }

  /** A stream has delivered: from now on the timeout bounds each attempt alone. */
  void neverGiveUp() {
    deadline = null;
    pauseMs = FIRST_PAUSE_MS;
  }

  /** Waits for the time of the next attempt, or throws if there is to be none. */
  void pauseAfter(DicehallException error) {
    // A stream that has started has the right address, so a proxy's refusal will pass.
    boolean passing = deadline == null && error.isForeign();
    if (!error.isTransient() && !passing) {
      throw error;
    }
    throwIfStopped();
    if (error.isUnanswered()) {
      connection.reconnect();
    } else {
      answer = error;
    }
    long jitteredMs = ThreadLocalRandom.current().nextLong(pauseMs / 2, pauseMs + 1);
    pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    if (deadline != null && deadline.timeRemaining(MILLISECONDS) <= jitteredMs) {
      // What a replica said tells more than a last attempt that ran out of time.
      throw answer == null ? error : answer;
    }
    sleepUnlessCancelled(jitteredMs);
    throwIfStopped();
  }

  private void sleepUnlessCancelled(long milliseconds) {
    var cancelled = new CountDownLatch(1);
    Context.CancellationListener wake = context -> cancelled.countDown();
    caller.addListener(wake, Runnable::run);
    try {
      cancelled.await(milliseconds, MILLISECONDS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    } finally {
      caller.removeListener(wake);
    }
  }

  private void throwIfStopped() {
    if (connection.isClosed()) {
      throw new DicehallException(Code.CANCELLED, "", "The client is closed", null);
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new DicehallException(Code.CANCELLED, "", "The thread was interrupted", null);
    }
    if (caller.isCancelled()) {
      Code code = Contexts.statusFromCancelled(caller).getCode();
      throw new DicehallException(
          code, "", "The caller's context ended", caller.cancellationCause());
    }
  }
}
