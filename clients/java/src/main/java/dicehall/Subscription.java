package dicehall;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.grpc.Context;
import io.grpc.Context.CancellableContext;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;

/**
 * The messages of a stream that resumes by itself. One thread reads them, once; reading blocks, and
 * fails with a {@link DicehallException}.
 *
 * @param <T> the stream's message
 */
public final class Subscription<T> implements Iterable<T>, AutoCloseable {
  private final Connection connection;
  private final Bookmark<T> bookmark;
  private final CancellableContext context = Context.current().withCancellation();
  private volatile boolean closed;
  private Attempts attempts;
  private CancellableContext attempt;
  private Iterator<T> stream;
  private T unread;

  Subscription(Connection connection, Bookmark<T> bookmark) {
    this.connection = connection;
    this.bookmark = bookmark;
  }

  /** The messages that have not been read yet. */
  @Override
  public Iterator<T> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        if (unread == null && !closed) {
          unread = readOrClose();
        }
        return unread != null;
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException("The subscription has ended");
        }
        T message = unread;
        unread = null;
        return message;
      }
    };
  }

  /** Frees the stream. Any thread may call it, and the reader's loop then ends quietly. */
  @Override
  public void close() {
    closed = true;
    context.close();
  }

  private T readOrClose() {
    try {
      T message = read();
      if (message == null || bookmark.isAtEnd()) {
        close();
      }
      return message;
    } catch (DicehallException error) {
      if (closed) {
        return null;
      }
      close();
      throw error;
    }
  }

  /** Null if the service has ended the stream for good. */
  private T read() {
    if (attempts == null) {
      attempts = new Attempts(connection, context, null);
    }
    while (true) {
      try {
        T message = stream == null ? openAndReceive() : receive(longestSilenceNanos());
        if (message == null) {
          return null;
        }
        attempts.neverGiveUp();
        T news = bookmark.advance(message);
        if (news != null) {
          return news;
        }
      } catch (StatusRuntimeException failure) {
        stream = null;
        attempt.close();
        var error = DicehallException.from(failure, connection.address);
        context.run(() -> bookmark.diagnose(error));
        attempts.pauseAfter(error);
      }
    }
  }

  /** The time in which a stream misses two heartbeats. */
  private long longestSilenceNanos() {
    return bookmark.heartbeat().toNanos() * 5 / 2;
  }

  private T openAndReceive() {
    attempt = context.withCancellation();
    attempt.run(() -> stream = bookmark.open());
    return receive(attempts.nextDeadline(false).timeRemaining(NANOSECONDS));
  }

  /** A gRPC deadline would bound the whole stream, and not the wait for one message. */
  private T receive(long timeoutNanos) {
    var watchdog = new CompletableFuture<Boolean>();
    watchdog.orTimeout(timeoutNanos, NANOSECONDS).exceptionally(attempt::cancel);
    try {
      if (stream.hasNext()) {
        return stream.next();
      }
      if (bookmark.mayEnd()) {
        return null;
      }
      throw Status.UNAVAILABLE.withDescription("the stream ended early").asRuntimeException();
    } finally {
      watchdog.complete(false);
    }
  }
}
