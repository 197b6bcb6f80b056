import pytest

from dialogue_manager.rules.reader import read_domain

ECHO = """<model trigger="u_u,light">
  <rule id="echo">
    <case>
      <condition><if var="u_u" relation="!=" value="None"/></condition>
      <effect util="1"><set var="a_m" value="Echo({u_u})"/></effect>
    </case>
  </rule>
  <rule id="doubt">
    <case><effect util="-0.5"><set var="a_m" value="Echo(*)"/></effect></case>
  </rule>
</model>"""


@pytest.fixture
def echo(tmp_path):
    """A domain that echoes whatever it is more than half sure of."""
    (tmp_path / "echo.xml").write_text(ECHO)
    return read_domain(tmp_path / "echo.xml")
