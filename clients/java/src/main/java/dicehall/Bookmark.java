package dicehall;

import java.time.Duration;
import java.util.Iterator;

/** How far a stream has been read, so that another can take over from it. */
interface Bookmark<T> {
  /** Opens a stream from here. */
  Iterator<T> open();

  /** The longest that a healthy stream goes without a message. */
  Duration heartbeat();

  /** Moves past a message. Returns what the reader should see of it, or null if it is no news. */
  T advance(T message);

  /** Whether the last message there will ever be has come. */
  default boolean isAtEnd() {
    return false;
  }

  /** Whether the service may end the stream here. Anywhere else, another stream takes over. */
  default boolean mayEnd() {
    return false;
  }

  /** Throws if there is a truer cause for a failure than the one that the stream gave. */
  default void diagnose(DicehallException error) {}
}
