import { useState } from "react";
import {
  Button, Card, Cascader, Checkbox, DatePicker, Descriptions, Form, Input, InputNumber, Radio,
  Result, Select, Space, Steps, TimePicker,
} from "antd";
import dayjs from "dayjs";
import { DESTINATIONS, options } from "./data.js";

const required = (message) => [{ required: true, message }];
const DEFAULTS = { pallets: 1, service: "Standard", handling: ["Keep dry"], date: dayjs("2025-04-07") };

export function Shipment() {
  const [form] = Form.useForm();
  const [step, setStep] = useState(0);
  if (step === 3) {
    return <Result status="success" title="Shipment booked" subTitle="Tracking number LW-77120"
      extra={<Button href="#/orders">Go to orders</Button>} />;
  }
  const summary = (values) => [
    ["Recipient", values.recipient], ["Destination", values.destination.join(" / ")],
    ["Carrier", values.carrier ?? "Any"], ["Handling", values.handling.join(", ")],
    ["Pickup date", values.date?.format("YYYY-MM-DD")], ["Pickup time", values.time?.format("HH:mm")],
    ["Pallets", values.pallets], ["Service", values.service], ["Insured", values.insured ? "Yes" : "No"],
  ].map(([label, children]) => ({ key: label, label, children }));
  return (
    <Card>
      <Steps current={step} style={{ marginBottom: 32 }}
        items={[{ title: "Route" }, { title: "Pickup" }, { title: "Review" }]} />
      <Form form={form} labelCol={{ span: 6 }} wrapperCol={{ span: 12 }} initialValues={DEFAULTS}
        onFinish={() => setStep(step + 1)}>
        {step === 0 && <>
          <Form.Item label="Recipient" name="recipient" rules={required("Please enter a recipient")}>
            <Input />
          </Form.Item>
          <Form.Item label="Destination" name="destination" rules={required("Please choose a destination")}>
            <Cascader options={DESTINATIONS} placeholder="Country / region / city" />
          </Form.Item>
          <Form.Item label="Carrier" name="carrier">
            <Select showSearch allowClear placeholder="Any carrier" options={options(
              "Albatross Freight", "Bluejay Express", "Condor Cargo", "Dunlin Haulage", "Egret Lines",
              "Falcon Road", "Gannet Marine", "Harrier Post", "Ibis Transit", "Kestrel Couriers",
              "Linnet Vans", "Merlin Movers", "Osprey Overland", "Wren Logistics")} />
          </Form.Item>
          <Form.Item label="Handling" name="handling">
            <Select mode="multiple" options={options("Fragile", "Keep dry", "Refrigerated", "This side up")} />
          </Form.Item>
        </>}
        {step === 1 && <>
          <Form.Item label="Pickup date" name="date"><DatePicker /></Form.Item>
          <Form.Item label="Pickup time" name="time"><TimePicker format="HH:mm" minuteStep={15} /></Form.Item>
          <Form.Item label="Pallets" name="pallets"><InputNumber min={1} max={20} /></Form.Item>
          <Form.Item label="Service" name="service">
            <Radio.Group optionType="button" options={["Economy", "Standard", "Overnight"]} />
          </Form.Item>
          <Form.Item name="insured" valuePropName="checked" wrapperCol={{ offset: 6 }}>
            <Checkbox>Insure this shipment</Checkbox>
          </Form.Item>
        </>}
        {step === 2 && <Descriptions bordered size="small" column={2} style={{ marginBottom: 24 }}
          items={summary(form.getFieldsValue(true))} />}
        <Form.Item wrapperCol={{ offset: 6 }}>
          <Space>
            {step > 0 && <Button onClick={() => setStep(step - 1)}>Previous</Button>}
            <Button type="primary" htmlType="submit">{step === 2 ? "Book shipment" : "Next"}</Button>
          </Space>
        </Form.Item>
      </Form>
    </Card>
  );
}
