// Collects what Gazebo's sensors publish. Gazebo renders a sensor only while its topic is watched.
#pragma once

#include <gz/msgs/image.pb.h>
#include <gz/msgs/laserscan.pb.h>

#include <gz/transport/Node.hh>
#include <mutex>
#include <string>
#include <utility>

class Frames {
 public:
  void WatchImages(const std::string &topic) { node_.Subscribe(topic, &Frames::OnImage, this); }
  void WatchScans(const std::string &topic) { node_.Subscribe(topic, &Frames::OnScan, this); }
  void Ignore(const std::string &topic) { node_.Unsubscribe(topic); }

  // Each frame is a line, then that many bytes.
  std::string Take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(waiting_, {});
  }

 private:
  void OnImage(const gz::msgs::Image &image, const gz::transport::MessageInfo &info) {
    Add(info.Topic(), image.header().stamp(), image.data());
  }

  void OnScan(const gz::msgs::LaserScan &scan, const gz::transport::MessageInfo &info) {
    const auto *ranges = reinterpret_cast<const char *>(scan.ranges().data());
    Add(info.Topic(), scan.header().stamp(), std::string(ranges, scan.ranges_size() * sizeof(double)));
  }

  void Add(const std::string &topic, const gz::msgs::Time &stamp, const std::string &bytes) {
    const std::lock_guard lock(mutex_);
    waiting_ += "frame " + topic + ' ' + std::to_string(stamp.sec() * 1000000000LL + stamp.nsec()) + ' ' +
                std::to_string(bytes.size()) + '\n' + bytes;
  }

  std::mutex mutex_;
  std::string waiting_;
  gz::transport::Node node_;  // Last, so that its callbacks end before the rest goes.
};
