import { useState } from "react";
import { Alert, Button, Card, Checkbox, DatePicker, Flex, Form, Input, Slider, Switch, Tabs } from "antd";

function Preferences() {
  const [saved, setSaved] = useState(false);
  return (
    <Form labelCol={{ span: 6 }} wrapperCol={{ span: 12 }} onFinish={() => setSaved(true)}
      onValuesChange={() => setSaved(false)}
      initialValues={{ digest: true, threshold: 20, days: ["Monday"] }}>
      {saved && <Alert type="success" showIcon message="Preferences saved" style={{ marginBottom: 16 }} />}
      <Form.Item label="Email digest" name="digest"><Switch /></Form.Item>
      <Form.Item label="SMS alerts" name="sms"><Switch /></Form.Item>
      <Form.Item label="Low stock threshold" name="threshold">
        <Slider step={10} marks={{ 0: "0", 50: "50", 100: "100" }} />
      </Form.Item>
      <Form.Item label="Report days" name="days">
        <Checkbox.Group options={["Monday", "Wednesday", "Friday"]} />
      </Form.Item>
      <Form.Item label="Out of office" name="away"><DatePicker.RangePicker /></Form.Item>
      <Form.Item wrapperCol={{ offset: 6 }}>
        <Button type="primary" htmlType="submit">Save changes</Button>
      </Form.Item>
    </Form>
  );
}

function Security() {
  const [code, setCode] = useState("");
  const [verified, setVerified] = useState();
  if (verified) {
    return <Alert type="success" showIcon message="Two-step verification is on" />;
  }
  return (
    <Flex vertical gap="middle" align="start">
      {verified === false && <Alert type="error" showIcon message="That code is not right" />}
      <Form layout="vertical" onFinish={() => setVerified(code === "482916")}>
        <Form.Item label="Verification code" extra="Enter the 6 digits from your authenticator app.">
          <Input.OTP onInput={(digits) => setCode(digits.join(""))} />
        </Form.Item>
        <Button type="primary" htmlType="submit" disabled={code.length < 6}>Verify</Button>
      </Form>
    </Flex>
  );
}

export function Settings() {
  return (
    <Card>
      <Tabs items={[
        { key: "preferences", label: "Preferences", children: <Preferences /> },
        { key: "security", label: "Security", children: <Security /> },
      ]} />
    </Card>
  );
}
