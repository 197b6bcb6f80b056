<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="nao_dialogue" is_default_profile="true">
    <rtps>
      <builtin>
        <discovery_config>
          <!-- Announce often, so that a new node is found in a fraction of a second. -->
          <leaseAnnouncement>
            <sec>0</sec>
            <nanosec>250000000</nanosec>
          </leaseAnnouncement>
        </discovery_config>
      </builtin>
      <!-- Fast DDS 3.2 can crash while it looks up a type from a peer. No node needs that. -->
      <propertiesPolicy>
        <properties>
          <property>
            <name>fastdds.type_propagation</name>
            <value>disabled</value>
          </property>
        </properties>
      </propertiesPolicy>
    </rtps>
  </participant>
</profiles>
