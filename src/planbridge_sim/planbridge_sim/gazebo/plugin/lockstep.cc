// Lets one process step Gazebo and command its motors, so that a starved controller slows the world down
// instead of falling behind it. link.py is the other end, and describes the lines that pass.

#include <algorithm>
#include <cstdlib>
#include <gz/plugin/Register.hh>
#include <gz/sim/EntityComponentManager.hh>
#include <gz/sim/EventManager.hh>
#include <gz/sim/Events.hh>
#include <gz/sim/System.hh>
#include <gz/sim/components/Collision.hh>
#include <gz/sim/components/ContactSensorData.hh>
#include <gz/sim/components/DetachableJoint.hh>
#include <gz/sim/components/Joint.hh>
#include <gz/sim/components/JointPosition.hh>
#include <gz/sim/components/JointPositionReset.hh>
#include <gz/sim/components/JointVelocityCmd.hh>
#include <gz/sim/components/Link.hh>
#include <gz/sim/components/Model.hh>
#include <gz/sim/components/Name.hh>
#include <gz/sim/components/Pose.hh>
#include <map>
#include <optional>
#include <sstream>

#include "frames.hh"
#include "line.hh"

namespace planbridge {
using namespace gz::sim;
namespace part = gz::sim::components;

struct Motor {
  bool turns = false;  // It holds a velocity, as a wheel does, rather than a position.
  double target = 0, limit = 0, velocity = 0;
};

class Lockstep : public System, public ISystemConfigure, public ISystemPreUpdate {
 public:
  void Configure(const Entity &, const std::shared_ptr<const sdf::Element> &, EntityComponentManager &,
                 EventManager &events) override {
    events_ = &events;
    if (const char *descriptor = std::getenv("PLANBRIDGE_GAZEBO_FD")) line_.emplace(std::atoi(descriptor));
  }

  void PreUpdate(const UpdateInfo &info, EntityComponentManager &world) override {
    if (!line_) return;
    if (models_.empty()) Index(world);
    if (steps_left_ == 0 || info.paused) {
      Report(info.simTime - info.dt, world);
      if (!Listen(world)) {
        line_.reset();
        return events_->Emit<events::Stop>();
      }
    }
    if (info.paused) return;
    for (auto &[joint, motor] : motors_) Power(joint, motor, std::chrono::duration<double>(info.dt).count(), world);
    --steps_left_;
  }

 private:
  static std::string NameOf(Entity entity, const EntityComponentManager &world) {
    return world.Component<part::Name>(entity)->Data();
  }

  static std::string FullNameOf(Entity entity, const EntityComponentManager &world) {
    return NameOf(world.ParentEntity(entity), world) + "::" + NameOf(entity, world);
  }

  static double PositionOf(Entity joint, const EntityComponentManager &world) {
    const auto &positions = world.Component<part::JointPosition>(joint)->Data();
    return positions.empty() ? 0 : positions[0];
  }

  void Index(EntityComponentManager &world) {
    for (Entity model : world.EntitiesByComponents(part::Model())) models_[NameOf(model, world)] = model;
    for (Entity link : world.EntitiesByComponents(part::Link())) links_[FullNameOf(link, world)] = link;
    for (Entity joint : world.EntitiesByComponents(part::Joint())) {
      joints_[FullNameOf(joint, world)] = joint;
      world.CreateComponent(joint, part::JointPosition());
    }
  }

  // A motor is a constraint on the joint's velocity, which the physics meets as far as the joint's effort allows.
  void Power(Entity joint, Motor &motor, double seconds, EntityComponentManager &world) const {
    if (motor.turns) {
      motor.velocity += std::clamp(motor.target - motor.velocity, -motor.limit * seconds, motor.limit * seconds);
    } else {
      const double wanted = (motor.target - PositionOf(joint, world)) / (steps_left_ * seconds);
      motor.velocity = std::clamp(wanted, -motor.limit, motor.limit);
    }
    world.SetComponentData<part::JointVelocityCmd>(joint, {motor.velocity});
  }

  void Report(std::chrono::nanoseconds time, const EntityComponentManager &world) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(9);
    for (const auto &[name, joint] : joints_) text << "joint " << name << ' ' << PositionOf(joint, world) << '\n';
    for (const auto &[name, model] : models_) {
      const auto &pose = world.Component<part::Pose>(model)->Data();
      const auto told = told_.find(model);
      if (told != told_.end() && told->second.Pos().Equal(pose.Pos(), 1e-4) && told->second.Rot().Equal(pose.Rot(), 1e-4))
        continue;
      told_[model] = pose;
      text << "pose " << name << ' ' << pose.X() << ' ' << pose.Y() << ' ' << pose.Z() << ' ' << pose.Rot().X() << ' '
           << pose.Rot().Y() << ' ' << pose.Rot().Z() << ' ' << pose.Rot().W() << '\n';
    }
    for (Entity shape : feelers_) {
      Entity last = kNullEntity;
      for (const auto &contact : world.Component<part::ContactSensorData>(shape)->Data().contact()) {
        const Entity other = world.ParentEntity(contact.collision2().id());
        if (std::exchange(last, other) != other)
          text << "touch " << NameOf(world.ParentEntity(shape), world) << ' ' << NameOf(other, world) << '\n';
      }
    }
    text << frames_.Take() << "time " << time.count() << '\n';
    line_->Write(text.str());
  }

  // Carries out commands up to `run`. False once the other end has gone.
  bool Listen(EntityComponentManager &world) {
    for (std::string text; line_->Read(text);) {
      std::istringstream words(text);
      words.imbue(std::locale::classic());
      std::string verb, name;
      words >> verb >> name;
      if (verb == "run") {
        steps_left_ = std::stoi(name);
        return true;
      }
      CarryOut(verb, name, words, world);
    }
    return false;
  }

  void CarryOut(const std::string &verb, const std::string &name, std::istream &rest, EntityComponentManager &world) {
    if (verb == "position" || verb == "velocity") {
      Motor &motor = motors_[joints_.at(name)];
      motor.turns = verb == "velocity";
      rest >> motor.target >> motor.limit;
    } else if (verb == "start") {
      double position;
      rest >> position;
      world.SetComponentData<part::JointPositionReset>(joints_.at(name), {position});
      world.SetComponentData<part::JointPosition>(joints_.at(name), {position});
    } else if (verb == "attach") {
      std::string holder;
      rest >> holder;
      holds_[name] = world.CreateEntity();
      world.CreateComponent(holds_[name], part::DetachableJoint({links_.at(holder), links_.at(name), "fixed"}));
    } else if (verb == "detach") {
      world.RequestRemoveEntity(holds_.at(name));
    } else if (verb == "feel") {
      for (Entity shape : world.ChildrenByComponents(links_.at(name), part::Collision())) {
        world.CreateComponent(shape, part::ContactSensorData());
        feelers_.push_back(shape);
      }
    } else if (verb == "aim") {  // For a camera that has no body.
      rest >> world.Component<part::Pose>(models_.at(name))->Data();
    } else if (verb == "images") {
      frames_.WatchImages(name);
    } else if (verb == "scans") {
      frames_.WatchScans(name);
    } else if (verb == "ignore") {
      frames_.Ignore(name);
    }
  }

  EventManager *events_ = nullptr;
  std::optional<Line> line_;
  int steps_left_ = 0;
  std::map<std::string, Entity> models_, links_, joints_, holds_;
  std::map<Entity, Motor> motors_;
  std::map<Entity, gz::math::Pose3d> told_;
  std::vector<Entity> feelers_;
  Frames frames_;
};
}  // namespace planbridge

GZ_ADD_PLUGIN(planbridge::Lockstep, gz::sim::System, gz::sim::ISystemConfigure, gz::sim::ISystemPreUpdate)
