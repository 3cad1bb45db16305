<?xml version="1.0" ?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <repeat><times>2 + 2 * $rank</times><actionRef label="volley"><param>1.5</param></actionRef></repeat>
  </action>
  <action label="volley">
    <fire><direction type="aim">$rand * 10</direction><speed>$1</speed><bulletRef label="seed"/></fire>
    <fireRef label="side"/>
    <wait>12</wait>
  </action>
  <fire label="side"><direction type="sequence">40</direction><speed type="sequence">0.5</speed><bullet/></fire>
  <bullet label="seed">
    <action>
      <changeSpeed><speed>0.5</speed><term>10</term></changeSpeed>
      <changeDirection><direction type="relative">30</direction><term>10</term></changeDirection>
      <accel><horizontal>0.5</horizontal><vertical type="relative">1</vertical><term>8</term></accel>
      <wait>20</wait>
      <fire><direction type="absolute">180</direction><bullet/></fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
