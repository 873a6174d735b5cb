// The socket to the process that started Gazebo.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <string>

class Line {
 public:
  explicit Line(int descriptor) : descriptor_(descriptor) {}

  // False once the other end has gone.
  bool Read(std::string &text) {
    std::size_t end;
    while ((end = unread_.find('\n')) == std::string::npos) {
      char chunk[4096];
      const ssize_t count = recv(descriptor_, chunk, sizeof chunk, 0);
      if (count > 0) unread_.append(chunk, count);
      else if (count == 0 || errno != EINTR) return false;
    }
    text = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    return true;
  }

  void Write(const std::string &bytes) {
    for (std::size_t sent = 0; sent < bytes.size();) {
      const ssize_t count = send(descriptor_, bytes.data() + sent, bytes.size() - sent, MSG_NOSIGNAL);
      if (count >= 0) sent += count;
      else if (errno != EINTR) return;
    }
  }

 private:
  int descriptor_;
  std::string unread_;
};
