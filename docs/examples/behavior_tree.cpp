// A BehaviorTree.CPP 4 tree that fetches a snack, on Nav2's ROS action node.
// It needs the packages rclcpp, behaviortree_cpp, nav2_behavior_tree and planbridge_msgs.

#include <chrono>
#include <csignal>
#include <iostream>
#include <string>

#include "behaviortree_cpp/bt_factory.h"
#include "nav2_behavior_tree/bt_action_node.hpp"
#include "planbridge_msgs/action/execute.hpp"
#include "rclcpp/rclcpp.hpp"

using namespace std::chrono_literals;

// It succeeds if the robot has done the task, or answered. Halting it cancels the task.
class Instruct : public nav2_behavior_tree::BtActionNode<planbridge_msgs::action::Execute>
{
public:
  Instruct(const std::string & name, const BT::NodeConfig & config)
  : BtActionNode(name, "planbridge/execute", config) {}

  static BT::PortsList providedPorts()
  {
    return providedBasicPorts({BT::InputPort<std::string>("text"), BT::OutputPort<std::string>("code")});
  }

  void on_tick() override {getInput("text", goal_.text);}
  BT::NodeStatus on_success() override {return end(BT::NodeStatus::SUCCESS);}
  BT::NodeStatus on_aborted() override {return end(BT::NodeStatus::FAILURE);}
  BT::NodeStatus on_cancelled() override {return BT::NodeStatus::FAILURE;}

private:
  BT::NodeStatus end(BT::NodeStatus status)
  {
    const auto & outcome = result_.result->outcome;
    std::cout << goal_.text << ": " << outcome.status << " " << outcome.code << std::endl;
    setOutput("code", outcome.code);
    return status;
  }
};

constexpr auto TREE = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Serve">
    <Sequence>
      <Fallback>
        <Instruct text="Bring me the carrot" code="{why}"/>
        <Instruct text="Bring me the apple" code="{why}"/>
      </Fallback>
      <Instruct text="Go to the kitchen" code="{why}"/>
    </Sequence>
  </BehaviorTree>
</root>)";

int main(int argc, char ** argv)
{
  rclcpp::init(argc, argv, rclcpp::InitOptions(), rclcpp::SignalHandlerOptions::None);
  static volatile std::sig_atomic_t is_interrupted = 0;  // ROS must outlive Ctrl-C, for the cancel to go out
  std::signal(SIGINT, [](int) {is_interrupted = 1;});

  auto blackboard = BT::Blackboard::create();
  blackboard->set("node", std::make_shared<rclcpp::Node>("serve"));
  blackboard->set<std::chrono::milliseconds>("bt_loop_duration", 50ms);
  blackboard->set<std::chrono::milliseconds>("server_timeout", 10s);
  blackboard->set<std::chrono::milliseconds>("wait_for_service_timeout", 30s);

  BT::BehaviorTreeFactory factory;
  factory.registerNodeType<Instruct>("Instruct");
  auto tree = factory.createTreeFromText(TREE, blackboard);
  auto status = BT::NodeStatus::RUNNING;
  while (!is_interrupted && (status = tree.tickOnce()) == BT::NodeStatus::RUNNING) {
    tree.sleep(50ms);
  }
  tree.haltTree();
  rclcpp::shutdown();
  return status == BT::NodeStatus::SUCCESS ? 0 : 1;
}
