<?xml version="1.0" encoding="UTF-8"?>
<!-- Announces each node often, so that a new one is found in a fraction of a second. -->
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="nao_dialogue" is_default_profile="true">
    <rtps>
      <builtin>
        <discovery_config>
          <leaseAnnouncement>
            <sec>0</sec>
            <nanosec>250000000</nanosec>
          </leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
