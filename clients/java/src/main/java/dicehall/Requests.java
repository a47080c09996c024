package dicehall;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dicehall.v1.Roll;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** Gives any request what makes it safe to repeat, and its rolls fair. */
final class Requests {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Requests() {}

  /** A copy in which an empty {@code request_id}, and each empty roll's entropy, are random. */
  @SuppressWarnings("unchecked") // A message's builder builds its own type.
  static <T> T complete(T request) {
    Message message = withEntropy((Message) request);
    FieldDescriptor id = idField(message);
    if (id != null && !message.hasField(id)) {
      message = message.toBuilder().setField(id, UUID.randomUUID().toString()).build();
    }
    return (T) message;
  }

  /** Null for a request that takes no id. */
  static String idOf(Message request) {
    FieldDescriptor id = idField(request);
    return id == null ? null : (String) request.getField(id);
  }

  private static FieldDescriptor idField(Message request) {
    return request.getDescriptorForType().findFieldByName("request_id");
  }

  private static Message withEntropy(Message message) {
    if (message instanceof Roll roll && roll.getDiceCount() == 0 && roll.getEntropy().isEmpty()) {
      var bits = new byte[16];
      RANDOM.nextBytes(bits);
      String entropy = Base64.getUrlEncoder().withoutPadding().encodeToString(bits);
      return roll.toBuilder().setEntropy(entropy).build();
    }
    Message.Builder copy = message.toBuilder();
    message.getAllFields().forEach((field, value) -> copy.setField(field, valueWithEntropy(value)));
    return copy.build();
  }

  private static Object valueWithEntropy(Object value) {
    if (value instanceof List<?> values) {
      return values.stream().map(Requests::valueWithEntropy).toList();
    }
    return value instanceof Message message ? withEntropy(message) : value;
  }
}
