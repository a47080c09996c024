package dicehall;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import dicehall.v1.ErrorReason;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A failed call. Branch on its reason, never on its message. */
public final class DicehallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final Metadata.Key<byte[]> DETAILS =
      Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);
  private static final Metadata.Key<String> REASON =
      Metadata.Key.of("dicehall-reason", Metadata.ASCII_STRING_MARSHALLER);

  /** What gRPC itself says when a replica is absent, hangs, stops or dies in mid-call. */
  private static final Set<Code> CUT_OFF =
      EnumSet.of(
          Code.CANCELLED, Code.DEADLINE_EXCEEDED, Code.INTERNAL, Code.UNAVAILABLE, Code.UNKNOWN);

  private final Code code;
  private final String reason;
  private final TreeMap<String, String> metadata = new TreeMap<>();

  /** The reason is as the service spells it, and empty if the failure is not the service's. */
  DicehallException(Code code, String reason, String message, Throwable cause) {
    super(message, cause);
    this.code = code;
    this.reason = reason;
  }

  static DicehallException from(StatusRuntimeException failure, String address) {
    Status status = failure.getStatus();
    Metadata trailers = Objects.requireNonNullElseGet(failure.getTrailers(), Metadata::new);
    ErrorInfo info = errorInfo(trailers.get(DETAILS));
    String reason = info.getReason();
    if (reason.isEmpty()) {
      reason = Objects.requireNonNullElse(trailers.get(REASON), "");
    }
    String message = Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
    if (reason.isEmpty() && CUT_OFF.contains(status.getCode())) {
      message = "No answer from a Dicehall service at " + address + ": " + explain(status);
    }
    var error = new DicehallException(status.getCode(), reason, message, status.getCause());
    error.metadata.putAll(info.getMetadataMap());
    return error;
  }

  /** Why. {@code UNSPECIFIED} if nobody answered, or if the reason is newer than this client. */
  public ErrorReason getReason() {
    var known = ErrorReason.getDescriptor().findValueByName("ERROR_REASON_" + reason);
    return known == null ? ErrorReason.ERROR_REASON_UNSPECIFIED : ErrorReason.valueOf(known);
  }

  /** The gRPC status code. */
  public Code getCode() {
    return code;
  }

  /** Such as {@code current_version}, or the {@code request_id} of a write that may be stored. */
  public Map<String, String> getMetadata() {
    return Collections.unmodifiableMap(metadata);
  }

  /** Whether it came from gRPC or a proxy, since the service always gives a reason. */
  boolean isForeign() {
    return reason.isEmpty();
  }

  boolean isUnanswered() {
    return isForeign() && CUT_OFF.contains(code);
  }

  boolean isTransient() {
    return isUnanswered()
        || code == Code.UNAVAILABLE
        || getReason() == ErrorReason.ERROR_REASON_OVERLOADED;
  }

  boolean leavesOutcomeUnknown() {
    return CUT_OFF.contains(code);
  }

  void nameRequest(String requestId) {
    metadata.putIfAbsent("request_id", requestId);
  }

  /** A failed connection is only described as "io exception": its cause says what went wrong. */
  private static String explain(Status status) {
    String text = status.getCause() == null ? null : status.getCause().getMessage();
    text = text == null ? status.getDescription() : text;
    return text == null ? status.getCode().name() : text.split("\n", 2)[0];
  }

  private static ErrorInfo errorInfo(byte[] details) {
    try {
      if (details != null) {
        for (var detail : com.google.rpc.Status.parseFrom(details).getDetailsList()) {
          if (detail.is(ErrorInfo.class)
              && detail.unpack(ErrorInfo.class).getDomain().equals("dicehall")) {
            return detail.unpack(ErrorInfo.class);
          }
        }
      }
    } catch (InvalidProtocolBufferException damaged) {
      // The plain trailer may still have the reason.
    }
    return ErrorInfo.getDefaultInstance();
  }
}
